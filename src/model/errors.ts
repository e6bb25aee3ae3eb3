/** Something that the user can put right. The message says how, and is shown without a stack trace. */
export class UserError extends Error {
  readonly exitCode: number = 1;
}

/** The command was used wrongly, or the settings have a mistake. */
export class UsageError extends UserError {
  override readonly exitCode = 2;
}

/** The values of `polls.error_kind`. */
export type ErrorKind =
  | 'auth'
  | 'not_found'
  | 'bad_request'
  | 'rate_limited'
  | 'server'
  | 'network'
  | 'timeout'
  | 'deadline'
  | 'redirect'
  | 'too_large'
  | 'bad_response'
  | 'incomplete'
  | 'rejected'
  | 'dropout'
  | 'clock'
  | 'interrupted'
  | 'internal';

/** Why a poll, or one cluster of it, could not be read. The message says what happened and what to do. */
export class PollError extends Error {
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

/** Drizzle wraps a driver's error in one that quotes every parameter, and fetch in one that says nothing. */
function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}

export function messageOf(error: unknown): string {
  const cause = rootCause(error);
  return cause instanceof Error ? cause.message : String(cause);
}

/** Returns the SQLSTATE or the system's error code, if there is one. */
export function codeOf(error: unknown): string | undefined {
  const cause = rootCause(error);
  return cause instanceof Error && 'code' in cause ? String(cause.code) : undefined;
}
