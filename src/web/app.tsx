/** The live pages, the same data as JSON under /api/v1, and the ledger's metrics. */
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { except } from 'hono/combine';
import { compress } from 'hono/compress';
import { getCookie } from 'hono/cookie';
import { HTTPException } from 'hono/http-exception';
import type { Logger } from 'pino';
import { connect } from '../database/connect.ts';
import { Reading } from '../database/reading.ts';
import { ALERTS_PATH } from '../model/page-paths.ts';
import { recordedNames } from '../queries/names.ts';
import type { QuestionSettings } from '../questions/question.ts';
import { type Access, describeAccess } from '../settings/access.ts';
import { readAddress } from './address.ts';
import { ASSET_TYPES, type AssetName, asset } from './assets.ts';
import { renderClaim } from './claim.tsx';
import { loadClaim } from './data/claim.ts';
import { loadFrame } from './data/frame.ts';
import {
  explainFailure,
  refuseNul,
  refuseOtherOrigins,
  requireAccess,
  requireKnownHost,
  securityHeaders,
} from './guards.ts';
import { jsonChunks } from './json.ts';
import {
  CONNECTIONS,
  MAX_FORM_BYTES,
  MAX_LOADED_BYTES,
  PAGE_TURNS,
  QUERIES_AT_ONCE,
  QUERY_TIMEOUT_SECONDS,
  STREAM_TURNS,
} from './limits.ts';
import { CONTENT_TYPE } from './metrics/exposition.ts';
import { ledgerMetrics } from './metrics/ledger.ts';
import { alertsPage } from './pages/alerts.tsx';
import { claimsPage } from './pages/claims.tsx';
import { clusterPage } from './pages/cluster.tsx';
import { clustersPage } from './pages/clusters.tsx';
import { gpuPage } from './pages/gpu.tsx';
import { gpusPage } from './pages/gpus.tsx';
import { nodePage } from './pages/node.tsx';
import { overviewPage } from './pages/overview.tsx';
import { notFound, type Page, Refusal } from './pages/page.ts';
import { sourcesPage } from './pages/sources.tsx';
import { spendPage } from './pages/spend.tsx';
import { renderFailure, renderPage } from './parts/page.tsx';
import { type ChunkedAnswer, sendChunks } from './send.ts';
import { changeSilence } from './silencing.ts';
import { answerTable } from './tables.ts';
import { type InTurn, takeTurns } from './turns.ts';
import { rootOf, type Uses } from './view.ts';

export interface WebOptions {
  databaseUrl: string;
  access: Access;
  /** Returns the current settings. Each request asks anew, so that a reload takes effect. */
  settings(): QuestionSettings;
  log: Logger;
}

const queryIn = (context: Context) => new URL(context.req.url).searchParams;
const pathIn = (context: Context) => new URL(context.req.url).pathname.slice(1);

/** The pages have connections of their own, so they never take one from a poll. */
export function webApp({ databaseUrl, access, settings, log }: WebOptions) {
  const whoMayRead = describeAccess(access);
  if (whoMayRead) log[access.isClosed ? 'warn' : 'info'](whoMayRead);
  const pool = connect(databaseUrl, { size: CONNECTIONS, queryTimeoutSeconds: QUERY_TIMEOUT_SECONDS });
  const app = new Hono<InTurn>();
  app.use(securityHeaders, requireKnownHost(access.allowedHosts));
  // The API's answers are compressed by `sendChunks`.
  app.use(except('/api/*', compress()));

  for (const name of Object.keys(ASSET_TYPES).filter((each): each is AssetName => each in ASSET_TYPES)) {
    // A page asks for it with its digest in the query, so it may be kept for good.
    const headers = {
      'content-type': `${ASSET_TYPES[name]}; charset=utf-8`,
      'cache-control': 'max-age=31536000, immutable',
    };
    app.get(`/assets/${name}`, (context) => context.body(asset(name).text, 200, headers));
  }
  app.use(requireAccess(access), refuseNul);

  const pageTurn = takeTurns(PAGE_TURNS);
  const streamTurn = takeTurns(STREAM_TURNS);
  const readingFor = (context: Context<InTurn>) =>
    new Reading(pool, { signal: context.var.ended, maxBytes: MAX_LOADED_BYTES, queriesAtOnce: QUERIES_AT_ONCE });

  /** A reader that leaves has its queries cancelled, which is no failure worth logging. */
  const explain = (error: unknown, context: Context<InTurn>) =>
    explainFailure(
      error,
      (problem) => context.var.ended?.aborted || log.error(`${context.req.path} failed: ${problem}`),
    );
  const send = (context: Context<InTurn>, answer: ChunkedAnswer) =>
    sendChunks(context, answer, (error) => explain(error, context));
  const json = (context: Context<InTurn>, data: object, loadRest?: () => Promise<object>) =>
    send(context, { headers: { 'content-type': 'application/json' }, chunks: jsonChunks(data, loadRest) });

  const addressIn = (context: Context<InTurn>, { filters, kind }: Pick<Uses, 'filters' | 'kind'>) =>
    readAddress(readingFor(context), queryIn(context), {
      settings: settings(),
      timeZone: getCookie(context, 'gpuledger_zone'),
      usedFilters: filters,
      kinds: kind ? [kind] : ['offers', 'clusters'],
      source: context.req.param('source'),
    });

  function addPage<Data extends object>(page: Page<Data>): void {
    const { path, uses, load, json: loadJson = load, stream } = page;

    app.get(`/${path}`, pageTurn, async (context) => {
      const { scope, ...address } = await addressIn(context, uses);
      const frame = await loadFrame(scope);
      const [data, names] = await Promise.all([load(scope, frame, context.req.param()), recordedNames(scope.db)]);
      const place = { ...address, path: pathIn(context), uses, choices: scope.choices, names };
      const html = renderPage({ frame, place }, `${page.title(data, frame)} · gpuledger`, page.draw(data));
      return context.html(html, address.mistakes.length > 0 ? 400 : 200);
    });

    app.get(`/api/v1/${path || 'overview'}`, stream ? streamTurn : pageTurn, async (context) => {
      const { scope, givenFilters, mistakes } = await addressIn(context, uses);
      if (mistakes.length > 0) throw new HTTPException(400, { message: mistakes.join(' ') });
      const frame = await loadFrame({ ...scope, filters: givenFilters });
      const names = context.req.param();
      if (stream) return json(context, frame, await stream(scope, frame, names));
      return json(context, { ...frame, ...(await loadJson(scope, frame, names)) });
    });
  }
  addPage(overviewPage);
  addPage(gpusPage);
  addPage(gpuPage);
  addPage(clustersPage);
  addPage(clusterPage);
  addPage(nodePage);
  addPage(spendPage);
  addPage(claimsPage);
  addPage(alertsPage);
  addPage(sourcesPage);

  // This is the pages' only write. Its answer leads back to the view that the form was on.
  app.post(`/${ALERTS_PATH}`, refuseOtherOrigins, pageTurn, bodyLimit({ maxSize: MAX_FORM_BYTES }), async (context) => {
    await changeSilence(pool, Object.fromEntries(new URLSearchParams(await context.req.text())));
    return context.redirect(rootOf(pathIn(context)) + ALERTS_PATH + new URL(context.req.url).search, 303);
  });

  async function claimIn(context: Context<InTurn>) {
    const { name = '', month = '' } = context.req.param();
    return loadClaim((await addressIn(context, { filters: [] })).scope, name, month);
  }
  app.get('/claims/:name/:month', pageTurn, async (context) => {
    const { claim, served } = await claimIn(context);
    return context.html(renderClaim(claim, served));
  });
  app.get('/api/v1/claims/:name/:month', pageTurn, async (context) => {
    const { rows, outages } = (await claimIn(context)).claim;
    return json(context, { rows, outages });
  });

  app.get('/api/v1/tables/:file', streamTurn, async (context) =>
    send(context, await answerTable(readingFor(context), context.req.param('file'), queryIn(context), settings())),
  );

  app.get('/metrics/ledger', pageTurn, async (context) => {
    const metrics = await ledgerMetrics(readingFor(context), queryIn(context), settings());
    return context.body(metrics, 200, { 'content-type': CONTENT_TYPE });
  });

  app.get('*', () => notFound('There is no page at this address.'));
  app.onError((error, context) => {
    const { status, message } = explain(error, context);
    if (context.req.path.startsWith('/api/')) return context.json({ error: message }, status);
    if (context.req.path.startsWith('/metrics/')) return context.text(`${message}\n`, status);
    const path = pathIn(context);
    const waysOn = error instanceof Refusal ? error.waysOn?.(rootOf(path)) : null;
    return context.html(renderFailure(path, message, waysOn), status);
  });
  return { app, pool };
}
