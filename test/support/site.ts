/** Serves the pages in process, and asks for them with no browser. */
import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { onTestFinished } from 'vitest';
import { disconnect } from '../../src/database/connect.ts';
import { pageAccess } from '../../src/settings/access.ts';
import { webApp } from '../../src/web/app.tsx';

export const textOf = (html) =>
  html
    .replace(/<select name="time_zone">.*?<\/select>/, '')
    .replace(/<[^>]*>/g, ' ')
    .replaceAll('&quot;', '"')
    .replace(/\s+/g, ' ');

/** Returns each metric's samples under its name, without the prefix. A sample has its labels and its `value`. */
function samplesOf(exposition) {
  const metrics = {};
  for (const [, name] of exposition.matchAll(/^# TYPE gpuledger_(\w+)/gm)) metrics[name] = [];
  for (const [, name, labels, value] of exposition.matchAll(/^gpuledger_(\w+)\{([^\n]*)\} (\S+)$/gm)) {
    const pairs = [...labels.matchAll(/(\w+)="((?:[^"\\]|\\.)*)"/g)];
    const unescaped = (text) => text.replace(/\\(.)/g, (_, character) => (character === 'n' ? '\n' : character));
    const sample = Object.fromEntries(pairs.map(([, label, text]) => [label, unescaped(text)]));
    metrics[name].push({ ...sample, value: Number(value) });
  }
  return metrics;
}

export function siteOf({ url }, { variables = {}, contracts = [], settings = { currency: 'USD', contracts } } = {}) {
  const errors = [];
  const warnings = [];
  const { app, pool } = webApp({
    databaseUrl: url,
    access: pageAccess(variables),
    settings: () => settings,
    log: { info: () => {}, warn: (line) => warnings.push(line), error: (line) => errors.push(line) },
  });
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
  const port = once(server, 'listening').then(() => server.address().port);
  onTestFinished(() => {
    server.close().closeAllConnections();
    return disconnect(pool);
  });
  const request = async (path, options) => fetch(`http://127.0.0.1:${await port}${path}`, options);
  const html = async (path) => (await request(path)).text();
  return {
    errors,
    warnings,
    server,
    port,
    html,
    request,
    text: async (path) => textOf(await html(path)),
    metrics: async (query = '') => samplesOf(await html(`/metrics/ledger${query}`)),
    json: async (path) => (await request(`/api/v1${path}`)).json(),
  };
}
