/** Turns what was recorded into a case's responses, with its secrets hidden. */
import type { Request } from '../../http/exchange.ts';
import { isSecretField, isSecretParameter } from '../../http/secret-names.ts';
import { csvHeaderIn } from '../../mapping/answer.ts';
import type { Mapping } from '../../mapping/schema.ts';
import { gistOnly, isMarkup, type OpenBody, openBody, openCsv, openJson, openXml } from './bodies.ts';
import type { CaseResponse } from './case.ts';
import type { Exchange, RecordedAnswer } from './recording.ts';
import type { Redactor } from './redactor.ts';

/** A response whose body can still be cut down. */
export interface Draft extends OpenBody {
  /** The request's path, without its query. */
  path: string;
  response: Omit<CaseResponse, 'body'>;
}

/** A request that holds the time would never be sent again in the same words. */
const INSTANT = /^(\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)|[12]\d{9}(\d{3}|\.\d+)?)$/;

const LOGIN_ANSWER = '{"access_token": "must-not-leak"}';

const asText = (text: string): OpenBody => ({ value: text, close: (kept) => kept });

export const responseOf = ({ response, value, close }: Draft): CaseResponse =>
  response.failure ? response : { ...response, body: close(value) };

export interface Drafting {
  redactor: Redactor;
  /** The answers are about the user's own machines. */
  isPrivate: boolean;
  /** The source's mapping, if the user wrote one. */
  mapping: Mapping | undefined;
}

/** The first response that fits a request is the right one. */
export function draftResponses(exchanges: Exchange[], drafting: Drafting): Draft[] {
  const { redactor } = drafting;
  // The exchanges are in the order of their answers, so a cursor has its stand-in before the request that sends it back.
  const drafts = exchanges.map((exchange): Draft => {
    const asked = describe(exchange, redactor);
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
    return { path, response, ...redactedBody(exchange, drafting) };
  });
  return drafts.sort((a, b) => exactness(b.response) - exactness(a.response));
}

function redactedBody(
  { request, status, headers, text: original }: Exchange & RecordedAnswer,
  drafting: Drafting,
): OpenBody {
  const { redactor, isPrivate, mapping } = drafting;
  const text = redactor.withoutOwnSecrets(original);
  const isError = status >= 300;
  const name = request.url.pathname;
  const header =
    mapping && !isError && !isMarkup(text)
      ? csvHeaderIn(mapping, { name, text, contentType: headers['content-type'] })
      : null;
  // How a spreadsheet saved its prices may be the very fault, so that text is opened only to hide a column.
  const isCutDown = isPrivate || (header?.names.some(isSecretField) ?? false);
  const open = isCutDown && isMarkup(text) ? openXml : openBody;
  const body = header ? isCutDown && openCsv(header, !mapping?.columns) : open(text);
  if (body) return { ...body, value: redactor.value(body.value) };
  return asText(redactor.text(isCutDown ? gistOnly(text, isError) : text));
}

/** A request for a later page also fits the response of the first, which has fewer parameters. */
export const exactness = ({ request, request_body = [] }: CaseResponse): number =>
  request.split(/[?&]/).length + [request_body].flat().length;

function describe({ request, path, isLogin }: Exchange, redactor: Redactor) {
  const { method, url } = request;
  const query = steadyParameters(url.searchParams, redactor).join('&');
  const request_body = isLogin ? undefined : bodyOf(request, redactor);
  return {
    request: `${method} ${redactor.text(redactor.withoutOwnSecrets(path))}${query && `?${query}`}`,
    ...(request_body && { request_body }),
  };
}

function bodyOf({ body, headers }: Request, redactor: Redactor): string | string[] | undefined {
  if (!body) return undefined;
  if (headers['content-type']?.includes('urlencoded')) return steadyParameters(new URLSearchParams(body), redactor);
  const plain = redactor.withoutOwnSecrets(body);
  const json = openJson(plain);
  // A text that the user wrote is sent as it is, so it must be hidden as it is in the settings.
  return json && JSON.stringify(json.value) === plain
    ? JSON.stringify(redactor.value(json.value))
    : redactor.text(plain);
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
