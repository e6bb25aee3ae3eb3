/** Reads one context of a kubeconfig. No message quotes the file, which is full of secrets. */
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse, YAMLError } from 'yaml';
import * as z from 'zod';
import type { Tls } from '../../../http/connections.ts';
import { codeOf, UsageError } from '../../../model/errors.ts';
import { suggestion } from '../../../model/spelling.ts';
import { readText } from '../../../settings/environment.ts';
import { word } from '../../../settings/fields.ts';
import { parseSettings } from '../../../settings/file.ts';
import type { Profile } from './credentials.ts';

/** Tools write null or empty text for what is not set. */
const unset = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional());
const optionalText = unset(z.string());

const entries = z.array(z.looseObject({ name: word })).nullish();
const fileSchema = z.object({ 'current-context': unset(word), contexts: entries, clusters: entries, users: entries });
const contextSchema = z.object({ cluster: word, user: unset(word) });

const clusterSchema = z.object({
  server: z
    .url({ protocol: /^https?$/, error: 'must be an address that starts with https://.' })
    .refine((url) => !/[@?#]/.test(url), 'must have no user, password or query.'),
  'certificate-authority': optionalText,
  'certificate-authority-data': optionalText,
  'tls-server-name': optionalText,
  'insecure-skip-tls-verify': unset(z.boolean()),
  'proxy-url': unset(z.url({ protocol: /^(https?|socks5)$/, error: "must be a proxy's address." })),
  extensions: entries,
});

// To ignore one of these would be to ask as someone else than kubectl does.
const unsupported = unset(z.never({ error: 'is not supported. Use a token, a client certificate or an exec plugin.' }));

const userSchema = z.object({
  token: optionalText,
  tokenFile: optionalText,
  'client-certificate': optionalText,
  'client-certificate-data': optionalText,
  'client-key': optionalText,
  'client-key-data': optionalText,
  exec: unset(
    z.object({
      apiVersion: word,
      command: word,
      args: unset(z.array(z.coerce.string())),
      env: unset(z.array(z.object({ name: word, value: z.coerce.string() }))),
      provideClusterInfo: unset(z.boolean()),
    }),
  ),
  'auth-provider': unsupported,
  username: unsupported,
  as: unsupported,
});

type File = z.output<typeof fileSchema> & { path: string };

function parseYaml(text: string, path: string): unknown {
  try {
    return parse(text, { merge: true, logLevel: 'error' });
  } catch (error) {
    const line = error instanceof YAMLError && error.linePos?.[0].line;
    throw new UsageError(`The kubeconfig ${path} is not valid YAML${line ? `, at line ${line}` : ''}.`);
  }
}

function readFile(path: string): File {
  const content = parseYaml(readText(path, 'the kubeconfig'), path);
  return { ...parseSettings(fileSchema, content ?? {}, `The kubeconfig ${path}`), path };
}

/** Of several files, the first that has a name decides. Paths in an entry are relative to its own file. */
function findEntry<Entry>(files: File[], kind: 'context' | 'cluster' | 'user', name: string, schema: z.ZodType<Entry>) {
  const all = files.flatMap((file) => (file[`${kind}s`] ?? []).map((entry) => ({ entry, path: file.path })));
  const found = all.find(({ entry }) => entry.name === name);
  if (!found) {
    const names = all.map(({ entry }) => entry.name);
    const paths = files.map(({ path }) => path).join(' or ');
    throw new UsageError(`There is no ${kind} "${name}" in ${paths}. ${suggestion(name, names)}`.trim());
  }
  const place = `${kind} "${name}" in ${found.path}`;
  return { ...parseSettings(schema, found.entry[kind] ?? {}, `The ${place}`), folder: dirname(found.path), place };
}

type Located<Field extends string> = { folder: string; place: string } & { [Name in Field]?: string | undefined };

/** A secret may have been pasted in place of its file's path, so the message leaves the path out. */
function readNamedFile<Field extends string>(entry: Located<NoInfer<Field>>, field: Field): string | undefined {
  const path = entry[field];
  try {
    return path && new TextDecoder().decode(readFileSync(resolve(entry.folder, path)));
  } catch (error) {
    throw new UsageError(`Cannot read the file that ${field} names for the ${entry.place} (${codeOf(error)}).`);
  }
}

const decode = (base64: string | undefined) => base64 && Buffer.from(base64, 'base64').toString();

export function currentContext(paths: string[]): string {
  const name = paths.map((path) => readFile(path)['current-context']).find(Boolean);
  if (name) return name;
  throw new UsageError(`${paths.join(' or ')} has no current context. Name one in the source's setting "context".`);
}

export function readContext(paths: string[], name: string): Profile {
  const files = paths.map(readFile);
  const context = findEntry(files, 'context', name, contextSchema);
  const cluster = findEntry(files, 'cluster', context.cluster, clusterSchema);
  const { server, 'proxy-url': proxyUrl } = cluster;
  const tls: Tls = {
    ca: decode(cluster['certificate-authority-data']) ?? readNamedFile(cluster, 'certificate-authority'),
    servername: cluster['tls-server-name'],
    ...(cluster['insecure-skip-tls-verify'] && { rejectUnauthorized: false }),
  };
  // Like kubectl, this sends no credentials without TLS.
  if (!context.user || new URL(server).protocol === 'http:') return { server, proxyUrl, tls };

  const user = findEntry(files, 'user', context.user, userSchema);
  const { folder, exec } = user;
  const cert = decode(user['client-certificate-data']) ?? readNamedFile(user, 'client-certificate');
  const key = decode(user['client-key-data']) ?? readNamedFile(user, 'client-key');
  const token = readNamedFile(user, 'tokenFile') ?? user.token;
  if (!exec || token || cert) return { server, proxyUrl, tls: { ...tls, cert, key }, token: token?.trim() };

  const clusterInfo = {
    server,
    'tls-server-name': tls.servername,
    'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'],
    'certificate-authority-data': tls.ca && Buffer.from(tls.ca).toString('base64'),
    'proxy-url': proxyUrl,
    config: cluster.extensions?.find((entry) => entry.name === 'client.authentication.k8s.io/exec')?.extension,
  };
  const spec = { interactive: false, ...(exec.provideClusterInfo && { cluster: clusterInfo }) };
  const plugin = {
    command: exec.command.includes('/') ? resolve(folder, exec.command) : exec.command,
    args: exec.args ?? [],
    variables: {
      ...Object.fromEntries((exec.env ?? []).map((variable) => [variable.name, variable.value])),
      KUBERNETES_EXEC_INFO: JSON.stringify({ apiVersion: exec.apiVersion, kind: 'ExecCredential', spec }),
    },
  };
  return { server, proxyUrl, tls, plugin };
}
