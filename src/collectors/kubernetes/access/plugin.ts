/** Runs a kubeconfig's exec plugin, such as `aws eks get-token`. Nothing that it prints is ever quoted. */
import { parseJson } from '../../../http/body.ts';
import { PollError } from '../../../model/errors.ts';
import { fields, instant } from '../../../model/values.ts';
import type { Variables } from '../../../settings/environment.ts';
import type { AccessContext } from '../../collector.ts';
import { ProgramError, runProgram } from '../../program.ts';

const MAX_OUTPUT_BYTES = 2 ** 20;

export interface Plugin {
  command: string;
  args: string[];
  variables: Variables;
}

export interface PluginCredential {
  token?: string;
  cert?: string;
  key?: string;
  expiresAt: Date | null;
}

const failure = ({ command }: Plugin, what: string) =>
  new PollError(
    'auth',
    `The kubeconfig's plugin ${command} ${what}. To see why, run "kubectl get nodes" as the worker's user.`,
  );

async function outputOf(plugin: Plugin, context: AccessContext, signal: AbortSignal): Promise<string> {
  const program = { ...plugin, variables: { ...context.variables, ...plugin.variables } };
  try {
    return String(
      await runProgram(program, { timeoutMs: context.timeoutMs, maxOutputBytes: MAX_OUTPUT_BYTES, signal }),
    );
  } catch (error) {
    throw error instanceof ProgramError ? failure(plugin, error.message) : error;
  }
}

export async function runPlugin(plugin: Plugin, context: AccessContext, poll: AbortSignal): Promise<PluginCredential> {
  const output = await outputOf(plugin, context, poll);
  const status = fields(fields(parseJson(output, plugin.command)).status);
  // A certificate is longer than `text` allows.
  const whole = (value: unknown) => (typeof value === 'string' && value ? value : undefined);
  const token = whole(status.token);
  const cert = whole(status.clientCertificateData);
  const key = whole(status.clientKeyData);
  if (!token && !cert) throw failure(plugin, 'printed no token and no certificate');
  return { token, cert, key, expiresAt: instant(status.expirationTimestamp) };
}
