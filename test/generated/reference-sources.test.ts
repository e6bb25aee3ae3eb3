/** If this fails, run "npm run generate". */
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { variableOf } from '../../src/app/sources.ts';
import { instancesSettings } from '../../src/collectors/instances.ts';
import * as COLLECTORS from '../../src/collectors/registry.ts';
import { code, generatedPage, settingsOf, settingsTable, table } from './markdown.ts';

const INTRODUCTION =
  'A source takes the settings of its `type`, and [those that every source has](settings.md#sources). [Sources](../sources.md) shows how to add one.';

const RECORDS = { offers: 'prices', clusters: 'clusters', rates: 'exchange rates' };
const SHARED_PAGES = { 'prices.md': 'how to read its figures', 'clusters.md': 'how to read its clusters' };

const isRequired = (schema) => !schema.safeParse(undefined).success;
const readsMachines = ({ settings }) => 'instances_interval' in settings;

/** A key that has no description of its own, such as `statuses.up`, is named in the row of its setting. */
function tableOf(shape) {
  const settings = settingsOf(z.object(shape));
  const described = settings.filter(({ meaning }) => meaning);
  const undescribed = settings.filter(({ meaning }) => !meaning).map(({ name }) => name.split('.'));
  for (const setting of described) {
    const keys = undescribed.filter(([parent]) => parent === setting.name).map(([, key]) => key);
    if (keys.length > 0) setting.meaning += ` Its keys are ${code(keys)}.`;
  }
  expect(described.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(shape)));
  return settingsTable(described);
}

/** Returns the feeds of a source that has only the settings which it must have. */
function defaultFeeds(type, { settings, feeds }) {
  const required = Object.keys(settings).filter((name) => isRequired(settings[name]));
  const parsed = z.object(settings).parse(Object.fromEntries(required.map((name) => [name, 'example'])));
  return feeds(parsed, { name: type, variables: {} });
}

function recordsOf(type, collector) {
  const { settings } = collector;
  const kinds = new Set(defaultFeeds(type, collector).map(({ kind }) => kind));
  if (settings.feeds?.safeParse('offers').success) kinds.add('offers');
  if (settings.kind) kinds.add('clusters');
  const records = [...kinds].map((kind) => RECORDS[kind]);
  if (readsMachines(collector)) records.push('[rented machines](../machines.md)');
  if (settings.backfill) records.push('[the past](../past.md)');
  return records.join(', ');
}

function keyOf(type, { auth }) {
  if (auth.kind === 'none') return 'none';
  if (auth.kind === 'oauth') return code([variableOf(type, 'CLIENT_ID'), variableOf(type, 'CLIENT_SECRET')]);
  if (auth.mustBeNamed) return 'none, or as `api_key_env` says';
  const variable = code([variableOf(type, 'API_KEY')]);
  return auth.isOptional ? `none, or ${variable}` : variable;
}

function addressOf({ defaults, access, local }) {
  if (defaults.baseUrl) return code([defaults.baseUrl]);
  return access || local ? 'optional, in `base_url`' : 'required, in `base_url`';
}

/** Returns a link to the type's own page, or to each heading that it has on a page that several types share. */
function linksOf(type, { title }) {
  if (existsSync(`docs/providers/${type}.md`)) return [`[its page](../providers/${type}.md)`];
  const anchor = title
    .toLowerCase()
    .replace(/[^\w ]/g, '')
    .replaceAll(' ', '-');
  return Object.entries(SHARED_PAGES)
    .filter(([page]) => readFileSync(`docs/providers/${page}`, 'utf8').includes(`# ${title}\n`))
    .map(([page, text]) => `[${text}](../providers/${page}#${anchor})`);
}

function section(type, collector) {
  const { title, defaults, auth, optIn, settings } = collector;
  const feeds = defaultFeeds(type, collector);
  const credit = feeds.find((feed) => feed.credit)?.credit;
  const links = linksOf(type, collector);
  expect(links, `${title} needs a heading in docs/providers/prices.md.`).not.toEqual([]);
  const facts = [
    `Address: ${addressOf(collector)}`,
    `Key: ${keyOf(type, collector)}${auth.needs ? `. It needs ${auth.needs}.` : ''}`,
    auth.header && `Header of the key: ${code([auth.header])}`,
    auth.scheme && `Word before the key: ${code([auth.scheme])}`,
    `Default feeds: ${code(feeds.map(({ name }) => name))}`,
    `Interval: ${code([defaults.interval])}${defaults.staleAfter ? `, and stale after ${code([defaults.staleAfter])}` : ''}`,
    `Requests a second: at most ${defaults.requestsPerSecond}`,
    optIn && `\`gpuledger init\` leaves it off. ${optIn}`,
    credit && `Credit: ${credit}`,
    `See also: ${links.join(', ')}`,
  ];
  const isShared = (name) => readsMachines(collector) && name in instancesSettings;
  const own = Object.entries(settings).filter(([name]) => !isShared(name));
  return [
    `## \`${type}\``,
    `${title}.`,
    facts.flatMap((fact) => (fact ? `- ${fact}` : [])).join('\n'),
    tableOf(Object.fromEntries(own)),
    readsMachines(collector) && 'It also takes [the settings of rented machines](#settings-of-rented-machines).',
  ];
}

test('the reference has every type of source, with its defaults and settings', async () => {
  const types = Object.entries(COLLECTORS).sort(([a], [b]) => a.localeCompare(b));
  const overview = types.map(([type, collector]) => [
    `[\`${type}\`](#${type})`,
    collector.title,
    recordsOf(type, collector),
    keyOf(type, collector),
    collector.defaults.interval,
  ]);
  const page = generatedPage(
    'Source types',
    'the declarations in src/collectors',
    INTRODUCTION,
    table(['`type`', 'Reads', 'Records', 'Key', 'Interval'], overview),
    types.map(([type, collector]) => section(type, collector)),
    '## Settings of rented machines',
    tableOf(instancesSettings),
  );
  await expect(page).toMatchFileSnapshot('../../docs/reference/sources.md');
});
