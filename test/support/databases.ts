import { randomUUID } from 'node:crypto';
import { withPool } from '../../src/database/connect.ts';

export const urlFor = (serverUrl, username, database) =>
  Object.assign(new URL(serverUrl), { username, pathname: database }).href;

export const administer = (serverUrl, statement) => withPool(serverUrl, (db) => db.$client.unsafe(statement));

/** The role that owns every test database is no superuser, as on a managed server. */
export const createOwner = (serverUrl) => administer(serverUrl, 'create role owner login createrole');

export async function createDatabase(serverUrl, template = 'template0', name = `test_${randomUUID().slice(0, 8)}`) {
  await administer(serverUrl, `create database ${name} owner owner template ${template} strategy file_copy`);
  return urlFor(serverUrl, 'owner', name);
}
