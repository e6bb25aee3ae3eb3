/** Answers each request with what a program prints. */
import type { Transport } from '../../http/client.ts';
import { MAX_BODY_BYTES, megabytes } from '../../http/limits.ts';
import { hideSecrets, isUnmistakable } from '../../http/secrets.ts';
import { type ErrorKind, PollError } from '../../model/errors.ts';
import { printable } from '../../model/values.ts';
import { partsOfAddress } from '../../settings/environment.ts';
import type { LocalContext, ProgramEnvironment } from '../collector.ts';
import { ProgramError, runProgram } from '../program.ts';
import { decodeText, replyWith } from './local.ts';

const MAX_QUOTED_LENGTH = 500;

const FAILURES: Record<ProgramError['kind'], { kind: ErrorKind; advice: string }> = {
  not_started: {
    kind: 'not_found',
    advice: "Check command. A program in the settings' folder needs ./ before its name, and must be executable.",
  },
  failed: { kind: 'server', advice: '' },
  timeout: { kind: 'timeout', advice: 'If it is only slow, raise timeout and stale_after.' },
  too_large: { kind: 'too_large', advice: `The limit is ${megabytes(MAX_BODY_BYTES)}.` },
};

/** Messages name the program and never its arguments, which could hold a secret. */
export const commandTransport =
  ([command = '', ...args]: string[], { folder, readEnvironment }: LocalContext): Transport =>
  async (_request, { timeoutMs, signal }) => {
    const environment = readEnvironment();
    try {
      const program = { command, args, folder, variables: environment.variables };
      const output = await runProgram(program, { timeoutMs, maxOutputBytes: MAX_BODY_BYTES, signal });
      const text = decodeText(output, `The output of ${command}`);
      return replyWith(hideSecrets(text, environment.secrets.filter(isUnmistakable)));
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      const { kind, advice } = FAILURES[error.kind];
      const sentences = [`The command ${command} ${error.message}.`, advice, lastWords(error.errorOutput, environment)];
      throw new PollError(kind, sentences.filter(Boolean).join(' '));
    }
  };

function lastWords(errorOutput: string, environment: ProgramEnvironment): string {
  // The secrets are hidden first, as one that is cut in two would not be recognized.
  const hidden = hideSecrets(errorOutput, [...environment.secrets, ...likelySecrets(environment)]);
  const words = printable(hidden).replace(/ +/g, ' ').trim().slice(-MAX_QUOTED_LENGTH);
  return words && `Its standard error ends: ${words}`;
}

/** A program may have secrets of its own, which the settings do not name. */
function likelySecrets({ variables }: ProgramEnvironment): string[] {
  return Object.entries(variables).flatMap(([name, value = '']) =>
    /KEY|TOKEN|SECRET|PASSW/i.test(name) && value.length >= 8 ? value : partsOfAddress(value).passwords,
  );
}
