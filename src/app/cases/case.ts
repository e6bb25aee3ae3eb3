/** The form of a collector's test case, which docs/adding-a-provider.md describes. `poll --save` writes it, and the tests read it. */
import type { Request } from '../../http/exchange.ts';
import { type ErrorKind, PollError } from '../../model/errors.ts';
import { variableOf } from '../sources.ts';

/** In an answer, this stands for the address of whoever serves the case. */
export const BASE_URL = '$BASE_URL';

const SECRETS = { API_KEY: 'test-api-key', CLIENT_ID: 'test-client-id', CLIENT_SECRET: 'test-client-secret' };

/** Returns the variables that give a source of this type the secrets which cases expect. */
export const testSecrets = (type: string): Record<string, string> => ({
  ...Object.fromEntries(Object.entries(SECRETS).map(([ending, value]) => [variableOf(type, ending), value])),
  AWS_ACCESS_KEY_ID: SECRETS.CLIENT_ID,
  AWS_SECRET_ACCESS_KEY: SECRETS.CLIENT_SECRET,
  AWS_EC2_METADATA_DISABLED: 'true',
});

export interface CaseResponse {
  /** The method and the path, with those parameters of the query that the request must have. */
  request: string;
  /** One or more texts that the request's body must contain. */
  request_body?: string | string[];
  /** Only this feed gets the response. Feeds that ask different hosts may send the very same request. */
  feed?: string;
  /** No answer comes, and the request fails with this kind of error. */
  failure?: ErrorKind;
  status?: number;
  headers?: Record<string, string>;
  /** A text is sent as it is, and anything else as JSON. */
  body?: unknown;
}

export function throwIfFailure({ request, failure }: CaseResponse): void {
  if (failure) throw new PollError(failure, `${request} was not answered.`);
}

export function fits(
  response: CaseResponse,
  { method, url, body = '' }: Omit<Request, 'headers'>,
  feed?: string,
): boolean {
  if (feed && response.feed && response.feed !== feed) return false;
  const [wantedMethod, address = ''] = response.request.split(' ');
  const { pathname, searchParams } = new URL(address, url);
  const hasQuery = [...searchParams.keys()].every(
    (name) => url.searchParams.getAll(name).join() === searchParams.getAll(name).join(),
  );
  const hasBody = [response.request_body ?? []].flat().every((part) => body.includes(part));
  return wantedMethod === method && pathname === url.pathname && hasQuery && hasBody;
}
