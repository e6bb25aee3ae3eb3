/** The live pages, the same data as JSON under /api/v1, and the ledger's metrics. */
import { type Context, Hono } from 'hono';
import { except } from 'hono/combine';
import { compress } from 'hono/compress';
import { getCookie } from 'hono/cookie';
import { HTTPException } from 'hono/http-exception';
import type { Child } from 'hono/jsx';
import type { Logger } from 'pino';
import { connect } from '../database/connect.ts';
import { Reading } from '../database/reading.ts';
import { claimOf, monthOf } from '../queries/claims.ts';
import { contractsInForce } from '../queries/contracts.ts';
import { recordedNames } from '../queries/names.ts';
import type { QuestionSettings } from '../questions/question.ts';
import { type Access, describeAccess } from '../settings/access.ts';
import { type Address, readAddress } from './address.ts';
import { ASSET_TYPES, type AssetName, asset } from './assets.ts';
import { renderClaim } from './claim.tsx';
import { loadAlerts } from './data/alerts.ts';
import { findCluster, loadCluster, streamCluster } from './data/cluster.ts';
import { type Frame, loadFrame } from './data/frame.ts';
import { loadGpu } from './data/gpu.ts';
import { loadOverview } from './data/overview.ts';
import { loadSources } from './data/sources.ts';
import { explainFailure, refuseNul, requireAccess, requireKnownHost, securityHeaders } from './guards.ts';
import { jsonChunks } from './json.ts';
import {
  CONNECTIONS,
  MAX_LOADED_BYTES,
  MOST_CLAIM_ROWS_AT_FIRST,
  PAGE_TURNS,
  QUERIES_AT_ONCE,
  QUERY_TIMEOUT_SECONDS,
  STREAM_TURNS,
} from './limits.ts';
import { CONTENT_TYPE } from './metrics/exposition.ts';
import { ledgerMetrics } from './metrics/ledger.ts';
import { AlertsPage } from './pages/alerts.tsx';
import { ClusterPage } from './pages/cluster.tsx';
import { GpuPage } from './pages/gpu.tsx';
import { OverviewPage, overviewTitle } from './pages/overview.tsx';
import { SourcesPage } from './pages/sources.tsx';
import { renderFailure, renderPage } from './parts/page.tsx';
import { type ChunkedAnswer, sendChunks } from './send.ts';
import { answerTable } from './tables.ts';
import { type InTurn, takeTurns } from './turns.ts';

export interface WebOptions {
  databaseUrl: string;
  access: Access;
  /** Returns the current settings. Each request asks anew, so that a reload takes effect. */
  settings(): QuestionSettings;
  log: Logger;
}

type Loader<Data> = (address: Address, frame: Frame, names: Record<string, string>) => Promise<Data>;

interface Page<Data> {
  load: Loader<Data>;
  /**
   * The JSON comes from this in place of `load`, where it has lists that are too long to hold. It only finds the page's
   * subject, and returns the function that loads the rest once the answer has begun.
   */
  stream?: Loader<() => Promise<object>>;
  title(data: Data, frame: Frame): string;
  draw(data: Data): Child;
}

function notFound(message: string): never {
  throw new HTTPException(404, { message });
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

  function addPage<Data extends object>(path: string, { load, stream, title, draw }: Page<Data>): void {
    const read = (context: Context<InTurn>) =>
      readAddress(readingFor(context), queryIn(context), settings(), getCookie(context, 'gpuledger_zone'));

    app.get(`/${path}`, pageTurn, async (context) => {
      const { scope, ...address } = await read(context);
      const frame = await loadFrame(scope);
      const [data, names] = await Promise.all([
        load({ scope, ...address }, frame, context.req.param()),
        recordedNames(scope.db),
      ]);
      const place = { ...address, path: pathIn(context), names };
      const html = renderPage({ frame, place }, `${title(data, frame)} · gpuledger`, draw(data));
      return context.html(html, address.mistakes.length > 0 ? 400 : 200);
    });

    app.get(`/api/v1/${path || 'overview'}`, stream ? streamTurn : pageTurn, async (context) => {
      const address = await read(context);
      if (address.mistakes.length > 0) throw new HTTPException(400, { message: address.mistakes.join(' ') });
      const frame = await loadFrame(address.scope);
      const names = context.req.param();
      if (stream) return json(context, frame, await stream(address, frame, names));
      return json(context, { ...frame, ...(await load(address, frame, names)) });
    });
  }

  const clusterIn = async ({ scope }: Address, { source = '', id = '' }: Record<string, string>) =>
    (await findCluster(scope, source, id)) ?? notFound(`The source "${source}" has had no cluster "${id}".`);

  addPage('', {
    load: ({ scope }, frame) => loadOverview(scope, frame),
    title: overviewTitle,
    draw: (data) => <OverviewPage {...data} />,
  });
  addPage('gpus/:name{.+}', {
    load: async ({ scope, choices }, _, { name = '' }) =>
      (await loadGpu(scope, name, choices)) ?? notFound(`No GPU "${name}" has been on offer.`),
    title: ({ gpu }) => gpu,
    draw: (data) => <GpuPage {...data} />,
  });
  addPage('clusters/:source/:id{.+}', {
    load: async (address, _, names) => loadCluster(await clusterIn(address, names), address.choices.all),
    async stream(address, _, names) {
      const found = await clusterIn(address, names);
      return () => streamCluster(found);
    },
    title: ({ name, cluster }) => (cluster?.state && cluster.state !== 'up' ? `${name} is ${cluster.state}` : name),
    draw: (data) => <ClusterPage {...data} />,
  });
  addPage('alerts', {
    load: ({ scope }) => loadAlerts(scope),
    title: () => 'Alerts',
    draw: (data) => <AlertsPage {...data} />,
  });
  addPage('sources', {
    load: ({ scope }) => loadSources(scope),
    title: () => 'Sources',
    draw: (data) => <SourcesPage {...data} />,
  });

  async function claimIn(context: Context<InTurn>) {
    const { name, month = '' } = context.req.param();
    const db = readingFor(context);
    const contracts = await contractsInForce(db, settings().contracts);
    const contract = contracts.find((each) => each.name === name) ?? notFound(`There is no contract "${name}".`);
    const claim = await claimOf(db, contract, await monthOf(db, contract, month));
    return claim.rows.length > 0 ? claim : notFound(`Nothing under this contract was rented in ${month}.`);
  }
  app.get('/claims/:name/:month', pageTurn, async (context) => {
    const mostRows = queryIn(context).has('all') ? Infinity : MOST_CLAIM_ROWS_AT_FIRST;
    return context.html(renderClaim(await claimIn(context), mostRows));
  });
  app.get('/api/v1/claims/:name/:month', pageTurn, async (context) => {
    const { rows, outages } = await claimIn(context);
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
    return context.html(renderFailure(pathIn(context), message), status);
  });
  return { app, pool };
}
