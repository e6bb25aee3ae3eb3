/** Gives a real server samples of any age, through Prometheus's remote write, which VictoriaMetrics takes too. */

function varint(value) {
  const bytes = [];
  let rest = value;
  for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push(128 + (rest % 128));
  return Buffer.from([...bytes, rest]);
}

/** Encodes a field of protobuf that has a length. */
const field = (number, content) => Buffer.concat([varint(8 * number + 2), varint(content.length), content]);

const encodeLabel = ([name, value]) =>
  field(1, Buffer.concat([field(1, Buffer.from(name)), field(2, Buffer.from(String(value)))]));

/** Snappy allows a block that is one literal, and so not compressed at all. */
function asSnappy(content) {
  const literal = Buffer.from([0xfc, 0, 0, 0, 0]);
  literal.writeUInt32LE(content.length - 1, 1);
  return Buffer.concat([varint(content.length), literal, content]);
}

/**
 * Writes the samples of some times, which must not be more than an hour older than any that the server has. Each series
 * has `labels`, and `valueAt` gives its value at a time, or undefined for none.
 */
export async function remoteWrite(url, series, timesMs) {
  // Each sample is a value and a time, and only the value differs between the series.
  const blanks = timesMs.map((timeMs) =>
    field(2, Buffer.from([0x09, 0, 0, 0, 0, 0, 0, 0, 0, 0x10, ...varint(timeMs)])),
  );
  const allBlanks = Buffer.concat(blanks);
  const encoded = series.flatMap(({ labels, valueAt }) => {
    const samples = Buffer.from(allBlanks);
    let length = 0;
    for (const [index, timeMs] of timesMs.entries()) {
      const value = valueAt(timeMs);
      if (value === undefined) continue;
      if (length !== index * blanks[0].length) blanks[index].copy(samples, length);
      samples.writeDoubleLE(value, length + 3);
      length += blanks[index].length;
    }
    if (length === 0) return [];
    const sorted = Object.entries(labels).sort(([a], [b]) => (a < b ? -1 : 1));
    return field(1, Buffer.concat([...sorted.map(encodeLabel), samples.subarray(0, length)]));
  });
  if (encoded.length === 0) return;
  const headers = { 'content-type': 'application/x-protobuf', 'content-encoding': 'snappy' };
  const reply = await fetch(`${url}/api/v1/write`, { method: 'POST', headers, body: asSnappy(Buffer.concat(encoded)) });
  if (!reply.ok) throw new Error(`The samples were refused: ${await reply.text()}`);
}
