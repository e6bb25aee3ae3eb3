/** Says why a command failed. */
import { isConnectionError } from '../database/connect.ts';
import { codeOf, messageOf, UserError } from '../model/errors.ts';
import { FlagError } from '../questions/flags.ts';
import { spellFlag } from './options.ts';
import { say } from './output/terminal.ts';

/** Returns the exit code. */
export function explainFailure(error: unknown): number {
  if (error instanceof UserError) {
    say(error instanceof FlagError ? `${spellFlag(error.flag)}: ${error.problem}` : error.message);
    return error.exitCode;
  }
  const code = codeOf(error) ?? '';
  const isFromSystem = error instanceof Error && 'path' in error;
  if (/pg_hba\.conf.*SSL encryption/.test(messageOf(error))) {
    say(
      `Cannot use Postgres: ${messageOf(error)}. If it lets this login in only without TLS, add sslmode=disable to DATABASE_URL.`,
    );
  } else if (!isFromSystem && isConnectionError(error)) {
    say(`Cannot use Postgres: ${messageOf(error)}. Check DATABASE_URL, and that the server is up.`);
  } else if (/^unrecognized configuration parameter/.test(messageOf(error))) {
    say(`Postgres does not know a parameter of DATABASE_URL: ${messageOf(error)}. Remove it from the address.`);
  } else {
    say(code || !(error instanceof Error) ? `That failed: ${messageOf(error)}` : String(error.stack));
  }
  return 1;
}
