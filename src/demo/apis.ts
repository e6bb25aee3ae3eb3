/** The three APIs, simulated: how each would answer for a given state of the world. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Fields } from '../model/values.ts';
import { portOf } from '../settings/address.ts';

/** What the simulated providers have, in the shapes that their APIs send. */
export interface World {
  singleNode: Fields[];
  multiNode: Fields[];
  openrelay: Fields[];
  aion: Fields[];
}

export const SIMULATED_KEY = 'simulated-api-key';

interface Answer {
  status?: number;
  body: unknown;
}

export function answer(world: World, request: Pick<IncomingMessage, 'url' | 'headers'>): Answer {
  if (request.headers.authorization !== `Bearer ${SIMULATED_KEY}`)
    return { status: 401, body: { detail: 'Invalid key' } };
  const url = new URL(request.url ?? '/', 'http://simulated');
  return (
    prime(world, url) ?? openrelay(world, url) ?? aion(world, url) ?? { status: 404, body: { error: 'Not found' } }
  );
}

function prime(world: World, { pathname, searchParams }: URL): Answer | undefined {
  const feed = /^\/api\/v1\/availability\/(gpus|multi-node|clusters)$/.exec(pathname)?.[1];
  if (!feed) return undefined;
  const largest = feed === 'clusters' ? 500 : 100;
  const size = Number(searchParams.get('page_size') ?? largest);
  if (size > largest) return { status: 422, body: { errors: [{ param: 'page_size', details: `at most ${largest}` }] } };

  const regions = searchParams.getAll('regions');
  const all = feed === 'gpus' ? world.singleNode : world.multiNode;
  const offers = regions.length > 0 ? all.filter(({ region }) => regions.includes(String(region))) : all;
  const start = (Number(searchParams.get('page') ?? 1) - 1) * size;
  const items = offers.slice(start, start + size);
  if (feed !== 'clusters') return { body: { items, totalCount: offers.length } };
  const types = new Set(items.map(({ gpuType }) => gpuType));
  return {
    body: Object.fromEntries([...types].map((type) => [type, items.filter(({ gpuType }) => gpuType === type)])),
  };
}

function openrelay({ openrelay: clusters }: World, { pathname, searchParams }: URL): Answer | undefined {
  if (pathname === '/v1/whoami') return { body: { principalType: 'api_key', organizationId: 'org_simulated' } };
  if (pathname === '/v1/orgs/org_simulated/clusters') {
    const start = Number(searchParams.get('cursor') ?? 0);
    const end = start + Number(searchParams.get('limit') ?? 20);
    const items = clusters.slice(start, end).map(({ id, name, status }) => ({ id, name, status }));
    return { body: { items, nextCursor: end < clusters.length ? String(end) : undefined } };
  }
  const cluster = findCluster(clusters, /^\/v1\/clusters\/([^/]+)\/detail$/, pathname);
  return cluster && { body: cluster };
}

function aion(world: World, { pathname }: URL): Answer | undefined {
  const cluster = findCluster(
    world.aion,
    /^\/api\/v1\/accounts\/[^/]+\/projects\/[^/]+\/gpu-clusters\/([^/]+)$/,
    pathname,
  );
  return cluster && { body: { cluster, message: 'ok' } };
}

function findCluster(clusters: Fields[], route: RegExp, pathname: string): Fields | undefined {
  const wanted = decodeURIComponent(route.exec(pathname)?.[1] ?? '');
  return clusters.find(({ id }) => id === wanted);
}

/** Serves the APIs on a free port of the loopback address. */
export async function serveApis(worldNow: () => World): Promise<{ server: Server; url: string }> {
  const server = createServer((request, response) => {
    const { status = 200, body } = answer(worldNow(), request);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, url: `http://127.0.0.1:${portOf(server)}` };
}
