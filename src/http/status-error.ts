import { type ErrorKind, PollError } from '../model/errors.ts';
import { explanationIn } from './explanation.ts';

/** An answer other than 2xx. */
export class StatusError extends PollError {
  /** The status that the answer stands for. The message has the one that was sent. */
  readonly status: number;
  /** The API's own words, as `explanationIn` gives them. */
  readonly explanation: string;
  readonly retryAfterMs: number;

  constructor(what: string, status: number, body: unknown, keyAdvice: string, retryAfterMs: number, meant = status) {
    const { kind, advice } = explain(meant, keyAdvice);
    const explanation = explanationIn(body);
    super(kind, `${what} answered ${status}${explanation}. ${advice}`);
    this.status = meant;
    this.explanation = explanation;
    this.retryAfterMs = retryAfterMs;
  }
}

function explain(status: number, keyAdvice: string): { kind: ErrorKind; advice: string } {
  if (status === 401 || status === 403) return { kind: 'auth', advice: keyAdvice };
  if (status === 404)
    return { kind: 'not_found', advice: 'Check base_url and the ids in the settings, and that the key may see them.' };
  if (status === 408) return { kind: 'timeout', advice: 'The next poll will try again.' };
  if (status === 429) return { kind: 'rate_limited', advice: 'Lower requests_per_second or raise interval.' };
  if (status >= 500)
    return { kind: 'server', advice: "The fault is the provider's, and the next poll will try again." };
  return { kind: 'bad_request', advice: "Check the source's filters and other settings." };
}
