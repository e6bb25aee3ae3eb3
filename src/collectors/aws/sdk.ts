/**
 * Lets AWS's SDK find the keys of a profile or a role. It is loaded only then. Its later releases need Node 22, so
 * package.json bundles this one, with all that it needs.
 */
import { Connections } from '../../http/connections.ts';
import { exchange } from '../../http/exchange.ts';
import { proxies } from '../../settings/environment.ts';
import type { AccessContext } from '../collector.ts';

export interface Keys {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
  expiration?: Date;
}

export async function searchWithSdk(profile: string | undefined, context: AccessContext): Promise<Keys> {
  // The SDK reads only the process's own variables, and so would miss those of `.env`.
  for (const [name, value] of Object.entries(context.variables)) {
    if (name.startsWith('AWS_')) process.env[name] ||= value;
  }
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

  // A role is assumed in this region unless its profile names one. With none, the SDK would write a warning into the log.
  const region = context.variables.AWS_REGION ?? context.variables.AWS_DEFAULT_REGION ?? 'us-east-1';
  const options = {
    profile,
    ignoreCache: true,
    clientConfig: { requestHandler: requestHandler(context) },
    parentClientConfig: { region },
  };
  // Where a named profile is missing, the default search would go on, and use the machine's role in its place.
  if (profile) return (await import('@aws-sdk/credential-provider-ini')).fromIni(options)();
  return (await import('@aws-sdk/credential-provider-node')).defaultProvider(options)();
}

interface SdkRequest {
  method: 'GET' | 'POST';
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  query: Record<string, string>;
  headers: Record<string, string>;
  body?: string;
}

/** Sends the SDK's requests for a role or a single sign-on. Its own client would ignore the proxy. */
function requestHandler({ variables, timeoutMs }: AccessContext) {
  const { dispatcher } = new Connections(proxies(variables));
  const options = { dispatcher, timeoutMs, signal: new AbortController().signal, onSend() {} };
  return {
    async handle({ method, protocol, hostname, port, path, query, headers, body }: SdkRequest) {
      const url = new URL(`${protocol}//${hostname}${port ? `:${port}` : ''}${path}`);
      url.search = String(new URLSearchParams(query));
      const answer = await exchange({ method, url, headers, body }, options);
      const { status, headers: received } = answer.response;
      const response = {
        statusCode: status,
        headers: received.toObject(),
        body: Buffer.from(answer.body.text),
      };
      return { response };
    },
  };
}
