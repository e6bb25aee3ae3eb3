import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { parse as parseEnv } from 'dotenv';
import envPaths from 'env-paths';
import { codeOf, UsageError } from '../model/errors.ts';

export type Variables = Record<string, string | undefined>;

export const DEFAULT_CONCURRENCY = 64;

function readBytes(path: string, what: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new UsageError(`Cannot read ${what} ${path} (${codeOf(error)}).`);
  }
}

export function readText(path: string, what: string): string {
  const text = new TextDecoder().decode(readBytes(path, what));
  // Windows PowerShell writes UTF-16, which has a NUL beside each letter. No name in it would be recognized.
  if (text.includes('\0')) throw new UsageError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  return text;
}

/** These are Windows's ways to set a variable, and what its `echo` makes of a line in quotes. */
const WINDOWS_ASSIGNMENT = /^\s*(?:[Ss][Ee][Tt] +"?|\$[Ee]nv:|["'])([A-Z][A-Z0-9_]*) *=/gm;

/** A DATABASE_URL that was passed over would send the history to another database, so such a file is refused. */
function readEnvFile(): Variables {
  const text = readText('.env', 'the file');
  // Node's own parser silently drops the variable that follows a line of spaces.
  const variables = parseEnv(text);
  for (const [, name = ''] of text.matchAll(WINDOWS_ASSIGNMENT)) {
    if (!(name in variables)) throw new UsageError(`.env sets ${name} in a way that is not read. Write ${name}=value.`);
  }
  return variables;
}

/** Reads the process's variables, which win over those of `.env`. An empty one counts as unset. */
export function readVariables(): Variables {
  const fromFile = existsSync('.env') ? readEnvFile() : {};
  return Object.fromEntries([...Object.entries(fromFile), ...Object.entries(process.env)].filter(([, value]) => value));
}

/** Reads a secret from the variable `name`, or from the file that `<name>_FILE` names. */
export function readSecret(variables: Variables, name: string): string | undefined {
  const path = variables[`${name}_FILE`];
  if (variables[name] || !path) return variables[name]?.trim();
  const secret = readText(path, `${name}_FILE`).trim();
  if (!secret) throw new UsageError(`The file ${path}, named by ${name}_FILE, is empty.`);
  return secret;
}

/** Names a variable in a message. A secret that was pasted in place of its name must not be echoed. */
export const mention = (variable: string, setting: string): string =>
  variable === variable.toUpperCase() ? variable : `the variable that ${setting} names`;

/** psql also takes several hosts, or none, which a URL cannot have. */
const withOneHost = (url: string) =>
  url.replace(/^(postgres\w*:\/\/(?:[^/?#]*@)?)(?:[^/?#@]*,[^/?#@]*|(?=\/))/, '$1host');

function readUrl(variables: Variables, name: string, scheme: RegExp, example: string): string | undefined {
  const url = readSecret(variables, name);
  if (url === undefined || (scheme.test(url) && URL.canParse(withOneHost(url)))) return url;
  throw new UsageError(`${name} must look like ${example}, with special characters in the password percent-encoded.`);
}

/**
 * Returns an address's hosts with its path, and its passwords both as they are written and as they are meant. Text that
 * is no address has neither.
 */
export function partsOfAddress(url: string): { place: string; passwords: string[] } {
  const [, afterUser, place = ''] = /^[\w+]+:\/\/(?:[^:@/]*(?::([^/?#]*))?@)?([^?#]*)/.exec(url) ?? [];
  const [, inQuery] = /[?&]password=([^&#]*)/.exec(url) ?? [];
  const passwords = [afterUser, inQuery].flatMap((password) => (password ? [password, unescapeUrl(password)] : []));
  return { place, passwords };
}

export const databaseUrl = (variables: Variables, name = 'DATABASE_URL'): string | undefined =>
  readUrl(variables, name, /^postgres(ql)?:\/\//, 'postgres://user:password@host:5432/database');

export const redisUrl = (variables: Variables): string | undefined =>
  readUrl(variables, 'REDIS_URL', /^rediss?:\/\//, 'redis://:password@host:6379');

export const dataDirectory = (variables: Variables): string =>
  resolve(variables.GPULEDGER_DATA_DIR ?? envPaths('gpuledger', { suffix: '' }).data);

export function concurrency({ GPULEDGER_CONCURRENCY: value }: Variables): number {
  if (value === undefined) return DEFAULT_CONCURRENCY;
  if (/^[1-9]\d{0,3}$/.test(value)) return Number(value);
  throw new UsageError('GPULEDGER_CONCURRENCY must be a whole number from 1 to 9999.');
}

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];

export function logLevel({ GPULEDGER_LOG_LEVEL: value = 'info' }: Variables): string {
  if (LOG_LEVELS.includes(value.toLowerCase())) return value.toLowerCase();
  throw new UsageError(`GPULEDGER_LOG_LEVEL must be one of: ${LOG_LEVELS.join(', ')}.`);
}

export interface Proxies {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

function hasValidEscapes(url: string): boolean {
  try {
    decodeURIComponent(url);
    return true;
  } catch {
    return false;
  }
}

/** Reads the usual proxy variables, in either letter case. One that is not set is empty text. */
export function proxies(variables: Variables): Proxies {
  const read = (name: string) => variables[name.toLowerCase()] ?? variables[name] ?? '';
  function address(name: string): string {
    const url = read(name)
      // curl takes a bare host and port, and so people write them.
      .replace(/^(?!\w+:\/\/)(?=.)/, 'http://')
      // The h asks the proxy to look up host names, which undici always leaves to it.
      .replace(/^socks5h:/, 'socks5:');
    if (!url || (/^(https?|socks5?):/.test(url) && URL.canParse(url) && hasValidEscapes(url))) return url;
    throw new UsageError(
      `${name} must look like http://proxy.example.com:3128, with special characters in a password percent-encoded.`,
    );
  }
  return { httpProxy: address('HTTP_PROXY'), httpsProxy: address('HTTPS_PROXY'), noProxy: read('NO_PROXY') };
}
