import { type ErrorKind, PollError } from '../model/errors.ts';
import { fields } from '../model/values.ts';

const MAX_DETAIL_LENGTH = 200;

/** An answer other than 2xx. */
export class StatusError extends PollError {
  readonly status: number;
  readonly retryAfterMs: number;

  constructor(what: string, status: number, body: unknown, keyAdvice: string, retryAfterMs: number) {
    const [kind, advice] = explain(status, keyAdvice);
    super(kind, `${what} answered ${status}${explanationIn(body)}. ${advice}`);
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

function explain(status: number, keyAdvice: string): [ErrorKind, string] {
  if (status === 401 || status === 403) return ['auth', keyAdvice];
  if (status === 404)
    return ['not_found', 'Check base_url and the ids in the settings, and that the key may see them.'];
  if (status === 408) return ['timeout', 'The next poll will try again.'];
  if (status === 429) return ['rate_limited', 'Lower requests_per_second or raise interval.'];
  if (status >= 500) return ['server', "The fault is the provider's, and the next poll will try again."];
  return ['bad_request', "Check the source's filters and other settings."];
}

/** Takes only the fields in which APIs explain themselves, as the rest of a body may hold secrets. */
export function explanationIn(body: unknown): string {
  const { error, errors, detail, message } = fields(body);
  const said = [error, errors, detail, message].flat().map(describe).filter(Boolean).slice(0, 3).join('; ');
  return said && ` (${JSON.stringify(said.slice(0, MAX_DETAIL_LENGTH))})`;
}

function describe(problem: unknown): string {
  if (typeof problem === 'string') return problem;
  const { param, loc, details, msg, message } = fields(problem);
  return [param, loc, details, msg, message]
    .flat()
    .filter((part) => typeof part === 'string')
    .join(' ');
}
