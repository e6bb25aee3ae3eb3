/** Turns what was recorded into a case's responses, with its secrets hidden. */
import type { Request } from '../../http/exchange.ts';
import { gistOnly, type OpenBody, openBody } from './bodies.ts';
import type { CaseResponse } from './case.ts';
import type { Exchange } from './recording.ts';
import { isSecretParameter, type Redactor } from './redactor.ts';

/** A response whose body can still be cut down. */
export interface Draft extends OpenBody {
  /** The request's path, without its query. */
  path: string;
  response: Omit<CaseResponse, 'body'>;
}

/** A request that holds the time would never be sent again in the same words. */
const INSTANT = /^(\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)|[12]\d{9}(\d{3}|\.\d+)?)$/;

const asText = (text: string): OpenBody => ({ value: text, close: (kept) => kept });

export const responseOf = ({ response, value, close }: Draft): CaseResponse =>
  response.failure ? response : { ...response, body: close(value) };

/** `isPrivate` says that the answers are about the user's own machines. The first response that fits a request is the right one. */
export function draftResponses(
  exchanges: Exchange[],
  baseUrl: string,
  redactor: Redactor,
  isPrivate: boolean,
): Draft[] {
  // The exchanges are in the order of their answers, so a cursor has its stand-in before the request that sends it back.
  const drafts = exchanges.map((exchange): Draft => {
    const asked = describe(exchange, baseUrl, redactor);
    const [path = ''] = asked.request.split('?');
    if ('failure' in exchange) return { path, response: { ...asked, failure: exchange.failure }, ...asText('') };

    const { status, text, isLogin } = exchange;
    const headers = Object.entries(exchange.headers).map(([name, value]) => [
      name,
      redactor.text(redactor.withoutOwnSecrets(value)),
    ]);
    const response = {
      ...asked,
      ...(status !== 200 && { status }),
      ...(headers.length > 0 && { headers: Object.fromEntries(headers) }),
    };
    if (isLogin) return { path, response, ...asText(text.includes('"access_token"') ? LOGIN_ANSWER : '{}') };

    const plain = redactor.withoutOwnSecrets(text);
    const body = openBody(plain);
    if (body) return { path, response, ...body, value: redactor.value(body.value) };
    return { path, response, ...asText(redactor.text(isPrivate ? gistOnly(plain, status >= 300) : plain)) };
  });
  return drafts.sort((a, b) => exactness(b.response) - exactness(a.response));
}

const LOGIN_ANSWER = '{"access_token": "must-not-leak"}';

/** A request for a later page also fits the response of the first, which has fewer parameters. */
export const exactness = ({ request, request_body = [] }: CaseResponse): number =>
  request.split(/[?&]/).length + [request_body].flat().length;

function describe({ request, isLogin }: Exchange, baseUrl: string, redactor: Redactor) {
  const { method, url } = request;
  const address = url.origin + url.pathname;
  // A request to another of the provider's hosts has nothing of `base_url` in it.
  const path = address.startsWith(baseUrl) ? address.slice(baseUrl.length) : url.pathname;
  const query = steadyParameters(url.searchParams, redactor).join('&');
  const request_body = isLogin ? undefined : bodyOf(request, redactor);
  return {
    request: `${method} ${redactor.text(redactor.withoutOwnSecrets(path))}${query && `?${query}`}`,
    ...(request_body && { request_body }),
  };
}

function bodyOf({ body, headers }: Request, redactor: Redactor): string | string[] | undefined {
  if (body === undefined) return undefined;
  if (headers['content-type'] !== 'application/json') return steadyParameters(new URLSearchParams(body), redactor);
  return JSON.stringify(redactor.value(JSON.parse(redactor.withoutOwnSecrets(body))));
}

/** Returns each `name=value` that a replay will send too, which leaves out the time and the source's secrets. */
function steadyParameters(parameters: URLSearchParams, redactor: Redactor): string[] {
  return [...parameters].flatMap(([name, value]) => {
    const standIn = redactor.standInFor(value);
    const isSecret = isSecretParameter(name) || redactor.withoutOwnSecrets(value) !== value;
    if (INSTANT.test(value) && !/page|cursor|after|next|offset/i.test(name)) return [];
    if (isSecret && !standIn) return [];
    return String(new URLSearchParams([[name, standIn ?? redactor.text(value)]]));
  });
}
