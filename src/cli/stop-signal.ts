import { setMaxListeners } from 'node:events';

/** Aborts at SIGTERM or Ctrl-C. More of them change nothing: npm passes on the Ctrl-C that its child got anyway. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  process.removeAllListeners('SIGINT');
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => controller.abort());
  return controller.signal;
}
