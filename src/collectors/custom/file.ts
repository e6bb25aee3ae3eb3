/** Answers each request with a file's content. */
import { constants, type FileHandle, open } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Transport } from '../../http/client.ts';
import { MAX_BODY_BYTES, megabytes } from '../../http/limits.ts';
import { SECOND_MS } from '../../model/duration.ts';
import { codeOf, PollError } from '../../model/errors.ts';
import { decodeText, replyWith } from './local.ts';

/** Half a file can end at the end of a row, and look whole. So a file is believed only once it has been left alone. */
const QUIET_MS = SECOND_MS;
/** A poll reads a file again only to confirm that something is missing, and a writer that has paused looks like that. */
const QUIET_TO_CONFIRM_MS = 10 * SECOND_MS;

export function fileTransport(path: string): Transport {
  // Each poll has a signal of its own.
  const pollsThatHaveRead = new WeakSet<AbortSignal>();
  return async (_request, { signal }) => {
    const quietMs = pollsThatHaveRead.has(signal) ? QUIET_TO_CONFIRM_MS : QUIET_MS;
    const bytes = await readWhole(path, quietMs, signal);
    pollsThatHaveRead.add(signal);
    return replyWith(decodeText(bytes, `The file ${path}`));
  };
}

async function readWhole(path: string, quietMs: number, signal: AbortSignal): Promise<Buffer> {
  let file: FileHandle | undefined;
  try {
    // Without this flag, opening a named pipe would wait for ever.
    file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return await readWhenQuiet(file, path, quietMs, signal);
  } catch (error) {
    if (error instanceof PollError || signal.aborted) throw error;
    throw new PollError('not_found', `The file ${path} cannot be read (${codeOf(error)}). Check file in the settings.`);
  } finally {
    await file?.close();
  }
}

/** The open file stays as it is when another is renamed to its name, so a writer that does this is never in the way. */
async function readWhenQuiet(file: FileHandle, path: string, quietMs: number, signal: AbortSignal): Promise<Buffer> {
  const before = await file.stat();
  if (!before.isFile())
    throw new PollError('not_found', `${path} is not an ordinary file. Check file in the settings.`);
  if (before.size > MAX_BODY_BYTES) {
    throw new PollError('too_large', `The file ${path} has more than ${megabytes(MAX_BODY_BYTES)}.`);
  }
  const ageMs = Math.max(0, Date.now() - before.mtimeMs);
  if (ageMs < quietMs) await sleep(quietMs - ageMs, undefined, { signal });

  const bytes = Buffer.alloc(before.size);
  const { bytesRead } = await file.read({ buffer: bytes, position: 0 });
  const after = await file.stat();
  if (bytesRead === after.size && after.size === before.size && after.mtimeMs === before.mtimeMs) return bytes;
  throw new PollError(
    'incomplete',
    `The file ${path} is still being written. Write it under another name, and rename it when it is whole.`,
  );
}
