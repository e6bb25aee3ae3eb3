/** AWS's SDK reads the process's own variables and home, so each search runs in a process of its own. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { simulateEc2 } from '../support/ec2.ts';
import { serveHttp } from '../support/provider.ts';

const SECRETS = { 'user-id': 'must-not-leak-user', 'role-id': 'must-not-leak-role' };
const ROLE = {
  AccessKeyId: 'role-id',
  SecretAccessKey: SECRETS['role-id'],
  SessionToken: 'must-not-leak-token',
  Expiration: '2100-01-01T00:00:00Z',
};
const USER = `aws_access_key_id = user-id\naws_secret_access_key = ${SECRETS['user-id']}`;
const ROLE_ARN = 'arn:aws:iam::123456789012:role/prices';

/** Reads two regions, and returns the output and the ids of the keys that signed the requests. */
async function dryRun({ variables, settings, files = {} }) {
  const ec2 = await simulateEc2(SECRETS);
  const aws = { type: 'aws', base_url: ec2.url, feeds: 'spot-history', regions: 'us-east-1,us-west-2', ...settings };
  const user = shell({ AWS_EC2_METADATA_DISABLED: 'true', ...variables }, { sources: { aws } });
  mkdirSync(join(user.cwd, '.aws'));
  for (const [name, content] of Object.entries(files)) user.write(name, content);
  const { code, stdout, stderr } = await user.run('poll', '--dry-run');
  expect(stdout + stderr).not.toMatch(/must-not-leak|warn/i);
  return { code, output: stdout + stderr, ids: ec2.requests.map(({ id }) => id) };
}

async function simulateSts() {
  const sts = { requests: [] };
  const fields = Object.entries(ROLE).map(([name, value]) => `<${name}>${value}</${name}>`);
  sts.url = await serveHttp(async (request) => {
    const action = new URLSearchParams(await text(request)).get('Action');
    sts.requests.push(`${action} ${request.url}`);
    const result = `<${action}Result><Credentials>${fields.join('')}</Credentials></${action}Result>`;
    return { body: `<${action}Response>${result}</${action}Response>` };
  });
  return sts;
}

test('the default profile signs the requests', async () => {
  const files = { '.aws/credentials': `[default]\n${USER}` };
  expect(await dryRun({ files })).toMatchObject({ code: 0, ids: ['user-id', 'user-id'] });
});

test("the settings' profile wins over the variables, and assumes its role once, through the proxy", async () => {
  const sts = await simulateSts();
  const target = await serveHttp(() => ({ status: 500, body: '' }));
  const variables = {
    AWS_ACCESS_KEY_ID: 'user-id',
    AWS_SECRET_ACCESS_KEY: SECRETS['user-id'],
    AWS_ENDPOINT_URL_STS: target.replace('127.0.0.1', 'localhost'),
    HTTP_PROXY: sts.url,
    NO_PROXY: '127.0.0.1',
  };
  const files = { '.aws/config': `[profile me]\n${USER}\n[profile ops]\nrole_arn = ${ROLE_ARN}\nsource_profile = me` };
  const { ids } = await dryRun({ variables, files, settings: { profile: 'ops' } });
  expect(ids).toEqual(['role-id', 'role-id']);
  expect(sts.requests).toEqual([`AssumeRole ${variables.AWS_ENDPOINT_URL_STS}/`]);
});

test("a pod's role is assumed with its token, also where the variables are in .env", async () => {
  const sts = await simulateSts();
  const variables = `AWS_ENDPOINT_URL_STS=${sts.url}\nAWS_ROLE_ARN=${ROLE_ARN}\nAWS_WEB_IDENTITY_TOKEN_FILE=token`;
  const files = { '.env': variables, token: 'must-not-leak-jwt' };
  expect(await dryRun({ files })).toMatchObject({ code: 0, ids: ['role-id', 'role-id'] });
});

test("a container's role is used, but not in place of a profile that is missing", async () => {
  const url = await serveHttp(() => ({ body: { ...ROLE, Token: ROLE.SessionToken } }));
  const variables = { AWS_CONTAINER_CREDENTIALS_FULL_URI: url };
  expect(await dryRun({ variables })).toMatchObject({ code: 0, ids: ['role-id', 'role-id'] });
  const missing = await dryRun({ variables: { ...variables, AWS_PROFILE: 'opps' } });
  expect(missing).toMatchObject({ code: 1, ids: [], output: expect.stringContaining('of the profile "opps"') });
});

test('a program that fails to give credentials is not quoted', async () => {
  const files = { '.aws/config': '[default]\ncredential_process = echo must-not-leak >&2; false' };
  expect(await dryRun({ files })).toMatchObject({ code: 1, output: expect.stringContaining('get-caller-identity') });
});

test('a search that gets no answer ends at the timeout', async () => {
  const variables = { AWS_CONTAINER_CREDENTIALS_FULL_URI: await serveHttp(() => undefined) };
  const { code, output } = await dryRun({ variables, settings: { timeout: '500ms' } });
  expect([code, output]).toEqual([1, expect.stringContaining('could not be had within')]);
});
