import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { codeOf, messageOf, UsageError } from '../model/errors.ts';
import { type Address, portOf } from '../settings/address.ts';

/** Returns an app whose answers are not cached unless they say otherwise. It refuses a method that no route names. */
export function baseApp(): Hono {
  const app = new Hono({ strict: false });
  return app.use(async (context, next) => {
    const { method, path } = context.req;
    const named = app.routes
      .filter((route) => route.path === path && route.method !== 'ALL')
      .map((route) => route.method);
    const allowed = [...new Set(['GET', 'HEAD', ...named])];
    if (!allowed.includes(method)) return context.text('Use GET\n', 405, { allow: allowed.join(', ') });
    await next();
    context.header('x-content-type-options', 'nosniff');
    if (!context.res.headers.has('cache-control')) context.header('cache-control', 'no-store');
  });
}

/** Starts to serve an app, and returns the address to show people. */
export async function listen(app: Hono, address: Address): Promise<string> {
  // The library would otherwise put its own Request and Response in place of Node's, for the whole process.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const listenOn = (port: number) => once(server.listen(port, address.host), 'listening');
  try {
    await listenOn(address.port);
  } catch (error) {
    if (!address.isDefault || codeOf(error) !== 'EADDRINUSE') {
      throw new UsageError(`Cannot listen: ${messageOf(error)}. Set GPULEDGER_LISTEN to another address, or to "off".`);
    }
    await listenOn(0);
  }
  const host = address.host.includes(':') ? `[${address.host}]` : address.host;
  return `http://${host}:${portOf(server)}`;
}
