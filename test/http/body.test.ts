import { expect, test } from 'vitest';
import { readBody } from '../../src/http/body.ts';

test('a character that is split between chunks is read whole, and a byte order mark is dropped', async () => {
  const chunks = [...Buffer.from('\ufeff"Zürich €"')].map((byte) => Uint8Array.of(byte));
  expect(await readBody({ body: chunks }, 'GET /')).toEqual({ text: '"Zürich €"', bytes: 16 });
});
