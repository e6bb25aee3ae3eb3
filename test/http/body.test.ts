import { brotliCompressSync, constants, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { Agent } from 'undici';
import { expect, test } from 'vitest';
import { readBody } from '../../src/http/body.ts';
import { exchange } from '../../src/http/exchange.ts';
import { MAX_BODY_BYTES } from '../../src/http/limits.ts';
import { serveHttp } from '../support/provider.ts';

const quickBrotli = (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });
const ENCODINGS = [
  ['gzip', gzipSync],
  ['X-Gzip', gzipSync],
  ['deflate', deflateSync],
  ['deflate', deflateRawSync],
  ['br', quickBrotli],
  ['gzip, br', (bytes) => quickBrotli(gzipSync(bytes))],
];

async function bodySentIn(chunks) {
  const url = await serveHttp((_request, response) => {
    for (const chunk of chunks) response.write(chunk);
    response.end();
  });
  const options = { dispatcher: new Agent(), timeoutMs: 20_000, signal: new AbortController().signal, onSend() {} };
  return (await exchange({ method: 'GET', url: new URL(url), headers: {} }, options)).body;
}

test('an answer that comes a byte at a time is read whole, and a byte order mark is dropped', async () => {
  const text = '"Zürich €"'.repeat(100);
  const chunks = [...Buffer.from(`\ufeff${text}`)].map((byte) => Buffer.of(byte));
  expect(await bodySentIn(chunks)).toEqual({ text, bytes: 1303 });
});

test('an answer that is not compressed is read only up to the limit', async () => {
  const most = Buffer.alloc(MAX_BODY_BYTES);
  expect((await bodySentIn([most])).bytes).toBe(MAX_BODY_BYTES);
  await expect(bodySentIn([most, ' ']).then(({ bytes }) => bytes)).rejects.toMatchObject({ kind: 'too_large' });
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
