import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { codeOf, messageOf, UsageError } from '../model/errors.ts';
import { type Address, portOf } from '../settings/address.ts';

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body: string;
}

/** The routes are keyed by their paths. */
export type Routes = Record<string, (url: URL) => Promise<Reply> | Reply>;

/** Serves GET requests, and returns the server with the address to show people. */
export async function serve(
  routes: Routes,
  address: Address,
  onError: (message: string) => void,
): Promise<{ server: Server; url: string }> {
  async function answer(method: string | undefined, path: string, host = 'localhost'): Promise<Reply> {
    const url = URL.parse(`http://${host}${path}`);
    const route = url && routes[url.pathname];
    if (!route) return { status: 404, body: 'Not found\n' };
    if (method !== 'GET' && method !== 'HEAD')
      return { status: 405, headers: { allow: 'GET, HEAD' }, body: 'Use GET\n' };
    try {
      return await route(url);
    } catch (error) {
      onError(`${url.pathname} failed: ${messageOf(error)}`);
      return { status: 500, body: "That failed. The worker's log says why.\n" };
    }
  }

  const server = createServer(async (request, response) => {
    const { status = 200, headers, body } = await answer(request.method, request.url ?? '/', request.headers.host);
    const defaults = {
      'content-type': 'text/plain; charset=utf-8',
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    };
    response.writeHead(status, { ...defaults, ...headers }).end(body);
  });
  const listen = (port: number) => once(server.listen(port, address.host), 'listening');
  try {
    await listen(address.port);
  } catch (error) {
    if (!address.isDefault || codeOf(error) !== 'EADDRINUSE') {
      throw new UsageError(`Cannot listen: ${messageOf(error)}. Set GPULEDGER_LISTEN to another address, or to "off".`);
    }
    await listen(0);
  }
  const host = address.host.includes(':') ? `[${address.host}]` : address.host;
  return { server, url: `http://${host}:${portOf(server)}` };
}
