import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import pretty from 'pino-pretty';
import { printable } from '../model/values.ts';

/** Writes JSON lines on stderr, or sentences if a person is watching. Messages carry everything that such a person needs. */
export function createLog(level: string): Logger {
  const stream = process.stderr.isTTY
    ? pretty({
        destination: 2,
        sync: true,
        colorize: process.stderr.hasColors(),
        hideObject: true,
        ignore: 'pid,hostname',
        translateTime: 'SYS:HH:MM:ss',
        messageFormat: (line) => printable(String(line.msg)),
      })
    : destination({ dest: 2, sync: true });
  return pino(
    { level, timestamp: stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    stream,
  );
}
