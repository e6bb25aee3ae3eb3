import { createHash, createHmac } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { serveHttp } from './provider.ts';

const sha256 = (value) => createHash('sha256').update(value).digest('hex');

/** Checks a request as AWS does, and returns the id of the key and the region, or nothing if the signature is wrong. */
function verify({ method, url, headers }, body, secrets) {
  const [, id, scope, names, signature] =
    /Credential=([^/]+)\/(\S+), SignedHeaders=(\S+), Signature=(\w+)/.exec(headers.authorization) ?? [];
  if (!secrets[id]) return undefined;
  const signedHeaders = names.split(';').map((name) => `${name}:${headers[name]}\n`);
  const request = [method, url, '', signedHeaders.join(''), names, sha256(body)].join('\n');
  const message = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(request)].join('\n');
  const sign = (key, part) => createHmac('sha256', key).update(part).digest();
  const expected = [...scope.split('/'), message].reduce(sign, `AWS4${secrets[id]}`).toString('hex');
  return expected === signature ? { id, region: scope.split('/')[1] } : undefined;
}

export const ec2Error = (status, code, message = code) => ({
  status,
  body: `<Response><Errors><Error><Code>${code}</Code><Message>${message}</Message></Error></Errors></Response>`,
});

/** Returns the changes in a window, and the last before it of each zone, newest first. */
function changesIn(changes, form) {
  const since = new Date(form.get('StartTime'));
  const until = new Date(form.get('EndTime') ?? Date.now());
  const oldestFirst = changes.toSorted((a, b) => a.at - b.at);
  const before = new Map(oldestFirst.filter(({ at }) => at < since).map((change) => [change.zone, change]));
  return [...before.values(), ...oldestFirst.filter(({ at }) => at >= since && at <= until)].reverse();
}

const itemOf = ({ zone, price, at }) =>
  `<item><instanceType>p5.48xlarge</instanceType><spotPrice>${price}</spotPrice>` +
  `<timestamp>${at.toISOString()}</timestamp><availabilityZoneId>${zone}</availabilityZoneId></item>`;

/**
 * Simulates EC2's history of spot prices. `secrets` has the secret of each key's id, and each of `changes` is
 * `{ zone, price, at }`. `refusals` are sent first, and `files` are the public files by their paths.
 */
export async function simulateEc2(secrets, changes = [{ zone: 'az1', price: 16, at: new Date('2026-01-01') }]) {
  const ec2 = { requests: [], refusals: [], files: {}, downloads: [] };
  ec2.url = await serveHttp(async (request) => {
    if (request.method === 'GET') {
      ec2.downloads.push({ path: request.url, headers: request.headers });
      return ec2.files[request.url] ? { body: ec2.files[request.url] } : { status: 404, body: '' };
    }
    const body = await text(request);
    const signer = verify(request, body, secrets);
    const token = request.headers['x-amz-security-token'];
    ec2.requests.push({ ...signer, token });
    if (!signer) return ec2Error(401, 'AuthFailure', `Not valid: ${request.headers.authorization} ${token}`);
    if (ec2.refusals.length > 0) return ec2.refusals.shift();
    const items = changesIn(changes, new URLSearchParams(body)).map(itemOf).join('');
    const root = 'DescribeSpotPriceHistoryResponse';
    return { body: `<${root}><spotPriceHistorySet>${items}</spotPriceHistorySet><nextToken/></${root}>` };
  });
  return ec2;
}
