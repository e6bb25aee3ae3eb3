import { isIP } from 'node:net';
import pLimit from 'p-limit';
import { connect } from '../database/connect.ts';
import type { Reply } from '../http/server.ts';
import { UsageError } from '../model/errors.ts';
import { recordedNames } from '../queries/names.ts';
import { resolveWindow } from '../queries/window.ts';
import { controls, readQuery } from './controls.ts';
import { renderReport } from './page.ts';

const MAX_WAITING = 8;

/** Returns the route of the report. It has one connection of its own, so that no reader can starve the polls. */
export function liveReport(
  databaseUrl: string,
  allowedHosts: string[],
  currency: string,
): (url: URL) => Promise<Reply> {
  const db = connect(databaseUrl, { size: 1, queryTimeoutSeconds: 30 });
  const oneAtATime = pLimit(1);

  async function render({ searchParams }: URL): Promise<Reply> {
    try {
      const { window, filters } = readQuery(searchParams);
      const question = { db, filters, currency, window: await resolveWindow(db, window, ['offers', 'clusters']) };
      const gpus = await recordedNames(db, 'offers', 'gpus');
      const headers = { 'content-type': 'text/html; charset=utf-8', 'x-frame-options': 'DENY' };
      return { headers, body: await renderReport(question, controls(searchParams, gpus)) };
    } catch (error) {
      if (error instanceof UsageError) return { status: 400, body: `${error.message}\n` };
      throw error;
    }
  }

  return async (url) => {
    // Any web site could read the page by pointing a name of its own at this address, and such a name has a dot.
    const { hostname } = url;
    if (hostname.includes('.') && !isIP(hostname) && !allowedHosts.includes(hostname)) {
      return { status: 403, body: 'To open the report under this name, add it to GPULEDGER_ALLOWED_HOSTS.\n' };
    }
    if (oneAtATime.pendingCount >= MAX_WAITING)
      return { status: 429, headers: { 'retry-after': '5' }, body: 'Too many requests.\n' };
    return oneAtATime(() => render(url));
  };
}
