/** Makes a collector of a built-in provider's data file. docs/adding-a-provider.md describes that file. */

import * as z from 'zod';
import { COLUMNS } from '../../mapping/columns.ts';
import { identityScope, mappingSchema } from '../../mapping/schema.ts';
import { choice, section, word } from '../../settings/fields.ts';
import { parseSettings, readSettingsFile } from '../../settings/file.ts';
import { packagePath } from '../../settings/release.ts';
import { type Collector, defineCollector } from '../collector.ts';
import { digestOf, offerFeed } from './feed.ts';
import { requestSchema } from './request.ts';

const PLACEHOLDER = /\{(\w+)\}/g;

const pathSetting = section({
  description: z.string(),
  default: z.string().optional(),
  choices: z.array(z.string()).optional(),
});

const providerSchema = section({
  title: z.string(),
  defaults: section({ base_url: z.url(), interval: z.string(), requests_per_second: z.number() }),
  auth: section({ needs: z.string(), header: z.string().optional(), scheme: z.string().optional() }).optional(),
  opt_in: z.string().optional(),
  settings: z.record(z.string(), pathSetting).default({}),
  feed: z.string(),
  may_be_empty: z.boolean().default(false),
  request: requestSchema,
  required: z.array(choice(COLUMNS.offers.all)).default([]),
  mapping: mappingSchema.refine(({ kind }) => kind === 'offers', 'must be a mapping of offers.'),
}).refine(
  ({ request: { path = '' }, settings }) => [...path.matchAll(PLACEHOLDER)].every(([, name = '']) => name in settings),
  { path: ['request', 'path'], error: 'has a {name} that is not under settings.' },
);

function fieldOf({ description, default: usual, choices }: z.output<typeof pathSetting>): z.ZodType<string> {
  // In a path, dots alone would mean another folder.
  const field = choices ? choice(choices) : word.refine((value) => !/^\.+$/.test(value), 'must be more than dots.');
  return (usual === undefined ? field : field.prefault(usual)).describe(description);
}

export function loadProvider(file: string): Collector {
  const provider = parseSettings(providerSchema, readSettingsFile(file), file);
  const { title, defaults, auth, request, mapping } = provider;
  const fields = Object.entries(provider.settings).map(([name, setting]) => [name, fieldOf(setting)] as const);
  return defineCollector({
    title,
    defaults: {
      baseUrl: defaults.base_url,
      interval: defaults.interval,
      requestsPerSecond: defaults.requests_per_second,
    },
    auth: auth ? { kind: 'key', ...auth } : { kind: 'none' },
    optIn: provider.opt_in,
    settings: Object.fromEntries(fields),
    feeds(settings) {
      const path = (request.path ?? '').replace(PLACEHOLDER, (_placeholder, name) =>
        encodeURIComponent(settings[name] ?? ''),
      );
      const chosen = Object.fromEntries(fields.map(([name]) => [name, settings[name]]));
      const list = {
        name: provider.feed,
        // A release that gives the offers other identities thereby retires the feed, and delists nothing.
        scope: { ...chosen, mapping: digestOf(identityScope(mapping)) },
        origin: path.replace(/\?.*/, ''),
        request: { ...request, path },
        mapping: { ...mapping, readsOnlyMapped: true, required: provider.required },
      };
      return [offerFeed(list, provider.may_be_empty)];
    },
  });
}

/** The file is read when the collector is first used, so that a command pays only for the types in its settings. */
export function mappedProvider(type: string): Collector {
  let collector: Collector | undefined;
  function loaded(): Collector {
    collector ??= loadProvider(packagePath(`src/collectors/${type}/provider.yaml`));
    return collector;
  }
  return {
    get title() {
      return loaded().title;
    },
    get defaults() {
      return loaded().defaults;
    },
    get auth() {
      return loaded().auth;
    },
    get optIn() {
      return loaded().optIn;
    },
    get settings() {
      return loaded().settings;
    },
    feeds: (settings, source) => loaded().feeds(settings, source),
  };
}
