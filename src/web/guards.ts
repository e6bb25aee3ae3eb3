/** What stands between a request and a page, and what is said when a page cannot be made. */
import { hash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import { DrizzleQueryError } from 'drizzle-orm';
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { auth as basicCredentials } from 'hono/utils/basic-auth';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { isConnectionError, isUnavailable } from '../database/connect.ts';
import { codeOf, messageOf, UsageError } from '../model/errors.ts';
import { type Access, HOW_TO_OPEN } from '../settings/access.ts';

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src data:; " +
  "base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

export const securityHeaders: MiddlewareHandler = async (context, next) => {
  await next();
  context.header('content-security-policy', POLICY);
  context.header('x-frame-options', 'DENY');
};

/** Any web site could read the pages by pointing a name of its own at this address, and such a name has a dot. */
export const requireKnownHost =
  (allowedHosts: string[]): MiddlewareHandler =>
  async (context, next) => {
    const { hostname } = new URL(context.req.url);
    if (!hostname.includes('.') || isIP(hostname) || allowedHosts.includes(hostname)) return next();
    return context.text('To open the pages under this name, add it to GPULEDGER_ALLOWED_HOSTS.\n', 403);
  };

/** Digests are all of one length, so the time that a comparison takes tells nothing of the password. */
const digestOf = (password: string) => hash('sha256', password.normalize(), 'buffer');

export const requireAccess =
  ({ isClosed, password }: Access): MiddlewareHandler =>
  async (context, next) => {
    if (isClosed) throw new HTTPException(403, { message: HOW_TO_OPEN });
    if (password === undefined) return next();
    const given = basicCredentials(context.req.raw)?.password ?? '';
    if (timingSafeEqual(digestOf(given), digestOf(password))) return next();
    context.header('www-authenticate', 'Basic realm="gpuledger", charset="UTF-8"');
    throw new HTTPException(401, { message: 'Log in with any user name, and the password in GPULEDGER_PASSWORD.' });
  };

/**
 * A browser sends its password along with a form of any site, and says which site that was. It gives the first of these
 * headers only over TLS and on loopback. Elsewhere, a proxy must pass the browser's `Host` on.
 */
export const refuseOtherOrigins: MiddlewareHandler = (context, next) => {
  const site = context.req.header('sec-fetch-site');
  const originHost = URL.parse(context.req.header('origin') ?? '')?.host;
  if (site ? site === 'same-origin' : originHost === new URL(context.req.url).host) return next();
  const message =
    'Only a form on these pages may change a silence. Behind a proxy with no TLS, that must pass the Host header on. ' +
    '"gpuledger silence" does the same.';
  throw new HTTPException(403, { message });
};

/** Postgres takes no text with a NUL in it. */
export const refuseNul: MiddlewareHandler = (context, next) => {
  if (context.req.path.includes('\0')) throw new UsageError('The address has a NUL in it.');
  return next();
};

/** Postgres's error codes for a schema, a view, a column and a function that is not there. */
const MISSING_SQL = ['3F000', '42P01', '42703', '42883'];
const CANCELLED = ['57014', 'QUERY_TIMEOUT'];

/** A failure that the reader can do nothing about goes to the log, as its text may say too much of the server. */
export function explainFailure(
  error: unknown,
  log: (problem: string) => void,
): { status: ContentfulStatusCode; message: string } {
  if (error instanceof HTTPException) return { status: error.status, message: error.message };
  // Drizzle wraps whatever a query throws, and so also the refusal to load more rows.
  const cause = error instanceof DrizzleQueryError ? error.cause : error;
  if (cause instanceof UsageError) return { status: 400, message: cause.message };
  const code = codeOf(error) ?? '';
  if (MISSING_SQL.includes(code)) {
    return {
      status: 503,
      message: 'The database has no ledger of this release yet. "gpuledger run" or "gpuledger migrate" makes one.',
    };
  }
  log(messageOf(error));
  if (CANCELLED.includes(code)) return { status: 503, message: 'Postgres took too long. Try a shorter window.' };
  if (isUnavailable(error) || isConnectionError(error)) return { status: 503, message: 'Postgres cannot be reached.' };
  return { status: 500, message: "That failed. The server's log says why." };
}
