/** Sends an answer that is made in chunks, no faster than its reader takes it. All JSON and CSV goes through here. */
import { pipeline, Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { constants, createGzip } from 'node:zlib';
import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { LONGEST_HOLD_MS, MAX_HELD_BYTES } from './limits.ts';
import { breakOff, type InTurn, whenAborted } from './turns.ts';

type Chunks = AsyncGenerator<Buffer, void>;

export interface ChunkedAnswer {
  headers: Record<string, string>;
  chunks: Chunks;
}

/**
 * Holds back the start of an answer, so that an early failure still gets its own status. It always waits for the first
 * chunk. Returns the whole answer again.
 */
async function afterItsStart(chunks: Chunks): Promise<AsyncIterable<Buffer>> {
  const timeIsUp = sleep(LONGEST_HOLD_MS, null, { ref: false });
  const held: Buffer[] = [];
  let heldBytes = 0;
  let next = chunks.next();
  let step: IteratorResult<Buffer, void> | null = await next;
  while (step && !step.done && heldBytes < MAX_HELD_BYTES) {
    held.push(step.value);
    heldBytes += step.value.length;
    next = chunks.next();
    step = await Promise.race([next, timeIsUp]);
  }

  async function* whole() {
    yield* held.splice(0);
    const { done, value } = await next;
    if (done) return;
    yield value;
    yield* chunks;
  }
  return whole();
}

/**
 * The middleware that compresses the pages will not do here. It takes in thousands of chunks however slow the reader
 * is, and it sends nothing until its own buffer is full.
 */
function gzipped(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const source = Readable.from(chunks, { objectMode: false });
  // An error also destroys the stream that is returned, and so reaches whoever reads that.
  return pipeline(source, createGzip({ flush: constants.Z_SYNC_FLUSH }), () => {});
}

/** `onLateFailure` is told of an error that comes when the status has already been sent. */
export async function sendChunks(
  context: Context<InTurn>,
  { headers, chunks }: ChunkedAnswer,
  onLateFailure: (error: unknown) => void,
) {
  // Closing the generator gives back the connection of a list that was being read.
  whenAborted(context.var.ended, () => chunks.return().catch(onLateFailure));
  const answer = await afterItsStart(chunks);
  const isGzipped = accepts(context, { header: 'Accept-Encoding', supports: ['gzip'], default: 'identity' }) === 'gzip';

  async function* body() {
    try {
      yield* isGzipped ? gzipped(answer) : answer;
    } catch (error) {
      onLateFailure(error);
      breakOff(context.env);
    }
  }
  context.header('vary', 'Accept-Encoding');
  if (isGzipped) context.header('content-encoding', 'gzip');
  return context.body(ReadableStream.from(body()), 200, headers);
}
