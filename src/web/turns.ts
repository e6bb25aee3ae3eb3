/** Lets only a few requests be answered at a time, since each holds memory until its reader has taken the last byte. */
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { LONGEST_STALL_MS, LONGEST_TURN_MS, MAX_WAITING, type PAGE_TURNS } from './limits.ts';

export interface InTurn {
  Bindings: HttpBindings;
  Variables: {
    /** The signal aborts when the answer has been sent, or when the reader has left or was dropped. */
    ended: AbortSignal;
  };
}

function endOf({ incoming, outgoing }: HttpBindings): AbortSignal {
  const controller = new AbortController();
  // A request that is queued behind another on its connection learns only from the socket that the reader has left.
  const { socket } = incoming;
  function end(): void {
    socket.off('close', end);
    controller.abort();
  }
  outgoing.once('close', end);
  socket.setMaxListeners(0).once('close', end);
  if (socket.destroyed) end();
  return controller.signal;
}

/** Runs `action` when the signal aborts, or at once if it already has. */
export function whenAborted(signal: AbortSignal, action: () => void): void {
  if (signal.aborted) action();
  else signal.addEventListener('abort', action, { once: true });
}

/**
 * Only a broken connection can tell a reader that an answer is not whole. It is reset and not just closed, since in
 * HTTP/1.0, which some proxies speak, closing is how every answer ends.
 */
export function breakOff({ incoming: { socket } }: HttpBindings): void {
  if (!socket.destroyed) socket.resetAndDestroy();
}

function refuseAsBusy(context: Context): never {
  context.header('retry-after', '5');
  throw new HTTPException(503, { message: 'Too many pages are being asked for at once.' });
}

/** Returns a middleware that answers so many requests at once. The others wait, and are served in order. */
export function takeTurns({ atOnce, longestWaitMs }: typeof PAGE_TURNS): MiddlewareHandler<InTurn> {
  let answering = 0;
  const waiting = new Set<() => void>();

  /** Resolves to false if the queue is full, the wait was too long, or the reader has left. */
  async function takeTurn(ended: AbortSignal): Promise<boolean> {
    if (answering < atOnce) {
      answering++;
      return true;
    }
    if (waiting.size >= MAX_WAITING) return false;
    return new Promise((resolve) => {
      const timer = setTimeout(() => leaveQueue(false), longestWaitMs);
      const start = () => leaveQueue(true);
      function leaveQueue(hasTurn: boolean): void {
        clearTimeout(timer);
        waiting.delete(start);
        resolve(hasTurn);
      }
      waiting.add(start);
      whenAborted(ended, () => leaveQueue(false));
    });
  }

  function passTurnOn(): void {
    const [startNext] = waiting;
    if (startNext) startNext();
    else answering--;
  }

  return async (context, next) => {
    const { outgoing } = context.env;
    const ended = endOf(context.env);
    context.set('ended', ended);
    if (!(await takeTurn(ended))) refuseAsBusy(context);

    const dropReader = () => breakOff(context.env);
    const deadline = setTimeout(dropReader, LONGEST_TURN_MS);
    // A silence with nothing left to send is a wait for Postgres, which is not the reader's fault.
    outgoing.setTimeout(LONGEST_STALL_MS, () => outgoing.writableLength > 0 && dropReader());
    try {
      await next();
    } finally {
      whenAborted(ended, () => {
        clearTimeout(deadline);
        passTurnOn();
      });
    }
  };
}
