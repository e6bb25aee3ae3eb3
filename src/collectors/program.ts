/** Runs a program that the user has named, with no shell, and leaves nothing of it running. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { addAbortSignal, type Readable } from 'node:stream';
import { formatDuration } from '../model/duration.ts';
import { codeOf } from '../model/errors.ts';
import type { Variables } from '../settings/environment.ts';

/** This is far more than any message quotes, so that a secret near the end is kept whole and can be recognized. */
const MAX_ERROR_OUTPUT_LENGTH = 2 ** 16;

export interface Program {
  command: string;
  args: string[];
  /** The program's whole environment. */
  variables: Variables;
  /** The default is the working directory. */
  folder?: string;
}

export interface ProgramLimits {
  timeoutMs: number;
  maxOutputBytes: number;
  /** When this aborts, the program is ended and the signal's reason is thrown. */
  signal: AbortSignal;
}

/** The message is a sentence that lacks its subject and its full stop, such as "exited with code 3". */
export class ProgramError extends Error {
  readonly kind: 'not_started' | 'failed' | 'timeout' | 'too_large';
  /** The end of the program's standard error, which may hold secrets. */
  errorOutput = '';

  constructor(kind: ProgramError['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** Returns the standard output of a program that has succeeded, and otherwise throws `ProgramError`. */
export async function runProgram(program: Program, limits: ProgramLimits): Promise<Buffer> {
  limits.signal.throwIfAborted();
  const timeout = AbortSignal.timeout(limits.timeoutMs);
  const signal = AbortSignal.any([limits.signal, timeout]);
  let errorOutput = '';

  async function run(): Promise<Buffer> {
    // In a session of its own, it cannot prompt at the terminal, and can be ended with the programs that it has started.
    const child = spawn(program.command, program.args, {
      cwd: program.folder,
      env: program.variables,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    await once(child, 'spawn');
    child.stderr.setEncoding('utf8').on('data', (chunk) => {
      errorOutput = (errorOutput + chunk).slice(-MAX_ERROR_OUTPUT_LENGTH);
    });

    async function succeed(): Promise<void> {
      const [code, endedBy] = await once(child, 'exit', { signal });
      if (code === 0) return;
      const failure = new ProgramError('failed', endedBy ? `was ended by ${endedBy}` : `exited with code ${code}`);
      // Its last words may still be in the pipe, which stays open for as long as any of its children lives.
      endGroup(child.pid);
      if (!child.stderr.closed) await once(child.stderr, 'close', { signal }).catch(() => {});
      throw failure;
    }

    try {
      // A child may go on printing after the program has exited, so the output is whole only when the pipe closes.
      const [output] = await Promise.all([readAll(addAbortSignal(signal, child.stdout), limits), succeed()]);
      return output;
    } finally {
      endGroup(child.pid);
      child.stdout.destroy();
      child.stderr.destroy();
    }
  }

  function explain(error: unknown): ProgramError {
    if (error instanceof ProgramError) return error;
    if (!timeout.aborted) return new ProgramError('not_started', `could not be started (${codeOf(error)})`);
    return new ProgramError('timeout', `took more than ${formatDuration(limits.timeoutMs)}, the source's timeout`);
  }

  try {
    return await run();
  } catch (error) {
    limits.signal.throwIfAborted();
    const failure = explain(error);
    failure.errorOutput = errorOutput;
    throw failure;
  }
}

async function readAll(output: Readable, { maxOutputBytes }: ProgramLimits): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of output) {
    size += chunk.length;
    if (size > maxOutputBytes) throw new ProgramError('too_large', 'printed too much');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function endGroup(leaderId: number | undefined): void {
  try {
    if (leaderId) process.kill(-leaderId, 'SIGKILL');
  } catch {
    // Usually the whole group has ended by itself.
  }
}
