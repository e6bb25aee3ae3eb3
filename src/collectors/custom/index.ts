import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { identityScope } from '../../mapping/schema.ts';
import { defineCollector } from '../collector.ts';
import { commandTransport } from './command.ts';
import { digestOf, type MappedList, offerFeed, replicaFeed } from './feed.ts';
import { fileTransport } from './file.ts';
import { type CustomSettings, checkSettings, customSettings } from './settings.ts';

export const custom = defineCollector({
  title: 'Any API, file or command',
  defaults: { interval: '5m', requestsPerSecond: 5 },
  auth: { kind: 'key', needs: 'to be valid, and sent as auth_header and auth_scheme say', mustBeNamed: true },
  settings: customSettings,
  check: checkSettings,

  local({ file, command = [] }, context) {
    // Only `gpuledger check` shows these addresses.
    if (!file) return { baseUrl: `command:${command[0]}`, transport: commandTransport(command, context) };
    const path = resolve(context.folder, file);
    return { baseUrl: pathToFileURL(path).href, transport: fileTransport(path) };
  },

  feeds(settings, { staleAfterMs }) {
    const list = listOf(settings, staleAfterMs);
    return [settings.kind === 'offers' ? offerFeed(list, true) : replicaFeed(list, settings)];
  },
});

function listOf(settings: CustomSettings, staleAfterMs: number): MappedList {
  const { base_url, path = '', body, headers, paging, file, command, replicas_wanted } = settings;
  const local = file ?? command?.[0];
  const basePath = base_url ? new URL(base_url).pathname.replace(/\/$/, '') : '';
  // Another request, file or command may see another list. An API that has only moved to another host sees the same.
  const asked = { path: basePath + path, body, headers, paging, file, command };
  const set = replicas_wanted === undefined ? settings.set : { ...settings.set, replicas_wanted };
  return {
    name: settings.kind,
    scope: { mapping: digestOf({ ...identityScope(settings), asked }) },
    origin: local ?? (asked.path.replace(/\?.*/, '') || '/'),
    request: local ? { complete: settings.complete, path: `/${encodeURIComponent(basename(local))}` } : settings,
    mapping: { ...settings, set, staleAfterMs },
  };
}
