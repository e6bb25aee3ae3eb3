/** Writes JSON piece by piece, so that a long answer is never in memory whole and never blocks the event loop. */
import { setImmediate as letOthersRun } from 'node:timers/promises';

const CHUNK_LENGTH = 2 ** 16;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

const isList = (value: unknown): value is unknown[] | AsyncIterable<unknown> =>
  Array.isArray(value) || (isObject(value) && Symbol.asyncIterator in value);

/** An object that says how it is written, as a date or a table does, is not looked into. */
const holdsList = (value: unknown): value is object =>
  isList(value) || (isObject(value) && !('toJSON' in value) && Object.values(value).some(holdsList));

/**
 * Yields the text that `JSON.stringify` would give, where an async iterable counts as an array. `loadRest` gives more
 * fields of the same object. It is called only after those of `data` have been yielded, so they need not wait for it.
 */
export async function* jsonChunks(data: object, loadRest?: () => Promise<object>): AsyncGenerator<Buffer, void> {
  let text = '';

  function takeChunk(): Buffer {
    const chunk = Buffer.from(text);
    text = '';
    return chunk;
  }

  async function* writeList(list: unknown[] | AsyncIterable<unknown>): AsyncGenerator<Buffer, void> {
    let separator = '';
    text += '[';
    for await (const item of list) {
      text += separator;
      separator = ',';
      if (holdsList(item)) yield* write(item);
      else text += JSON.stringify(item ?? null);
      if (text.length < CHUNK_LENGTH) continue;
      yield takeChunk();
      await letOthersRun();
    }
    text += ']';
  }

  async function* writeObject(object: object, loadMore?: () => Promise<object>): AsyncGenerator<Buffer, void> {
    let separator = '';
    async function* writeFields(fields: object) {
      for (const [name, field] of Object.entries(fields)) {
        if (field === undefined) continue;
        text += `${separator}${JSON.stringify(name)}:`;
        separator = ',';
        if (holdsList(field)) yield* write(field);
        else text += JSON.stringify(field);
      }
    }
    text += '{';
    yield* writeFields(object);
    if (loadMore) {
      yield takeChunk();
      yield* writeFields(await loadMore());
    }
    text += '}';
  }

  const write = (value: object) => (isList(value) ? writeList(value) : writeObject(value));

  yield* writeObject(data, loadRest);
  yield takeChunk();
}
