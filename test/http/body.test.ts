import { brotliCompressSync, constants, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readBody } from '../../src/http/body.ts';
import { MAX_BODY_BYTES } from '../../src/http/limits.ts';

const quickBrotli = (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });
const ENCODINGS = [
  ['gzip', gzipSync],
  ['X-Gzip', gzipSync],
  ['deflate', deflateSync],
  ['deflate', deflateRawSync],
  ['br', quickBrotli],
  ['gzip, br', (bytes) => quickBrotli(gzipSync(bytes))],
  ['identity', (bytes) => bytes],
];

test('a character that is split between chunks is read whole, and a byte order mark is dropped', async () => {
  const chunks = [...Buffer.from('\ufeff"Zürich €"')].map((byte) => Uint8Array.of(byte));
  expect(await readBody(chunks, null, 'GET /')).toEqual({ text: '"Zürich €"', bytes: 16 });
});

test.each(ENCODINGS)('%s is decompressed, and only up to the limit', async (encoding, compress) => {
  expect(await readBody([compress(Buffer.from('"€"'))], encoding, 'GET /')).toEqual({ text: '"€"', bytes: 5 });
  expect(await readBody([], encoding, 'GET /')).toEqual({ text: '', bytes: 0 });
  const tooMuch = compress(Buffer.alloc(MAX_BODY_BYTES + 1));
  await expect(readBody([tooMuch], encoding, 'GET /')).rejects.toMatchObject({ kind: 'too_large' });
});

test('a compressed answer that is cut off is not taken for a shorter one', async () => {
  const cutOff = gzipSync('gpu,price\nH100,2\nA100,1\n').subarray(0, -12);
  await expect(readBody([cutOff], 'gzip', 'GET /')).rejects.toThrow('unexpected end');
});
