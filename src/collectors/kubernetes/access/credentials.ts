/** Keeps a cluster's credentials current, as tokens and certificates are replaced under a running worker. */
import { createSecureContext } from 'node:tls';
import { isDeepStrictEqual } from 'node:util';
import type { Tls } from '../../../http/connections.ts';
import { checkedNowAndLater } from '../../../http/credentials.ts';
import { MINUTE_MS } from '../../../model/duration.ts';
import { codeOf, PollError, UsageError } from '../../../model/errors.ts';
import { fitsInHeader } from '../../../model/values.ts';
import type { Access, AccessContext } from '../../collector.ts';
import { type Plugin, type PluginCredential, runPlugin } from './plugin.ts';

export const NEEDED_RIGHTS = 'the right to list nodes, which deploy/kubernetes-rbac.yaml gives';

/** A plugin is asked again this long before its credential expires. */
const RENEWAL_MARGIN_MS = MINUTE_MS;

/** What a kubeconfig's context, or a pod's service account, says at one moment. */
export interface Profile {
  server: string;
  proxyUrl?: string;
  tls: Tls;
  token?: string;
  plugin?: Plugin;
}

/** Returns what is wrong with a token or a certificate. If a request met the mistake, its error would quote them. */
function mistakeIn({ token, cert, key }: Pick<PluginCredential, 'token' | 'cert' | 'key'>): string | null {
  if (token !== undefined && !fitsInHeader(token)) return 'a token that is empty, or has spaces or unusual characters';
  if (!cert !== !key) return 'only one of a client certificate and its key';
  try {
    if (cert) createSecureContext({ cert, key });
    return null;
  } catch (error) {
    return `a client certificate and key that cannot be used (${codeOf(error)})`;
  }
}

/** `origin` names where the profile comes from, in the middle of a sentence. */
export function accessWith(readProfile: () => Profile, origin: string, context: AccessContext): Access {
  const { server, proxyUrl } = readProfile();
  const read = checkedNowAndLater(() => {
    const profile = readProfile();
    const mistake =
      profile.server === server
        ? mistakeIn({ ...profile.tls, token: profile.token })
        : 'another server than at start-up. If that is the same cluster, restart gpuledger';
    if (mistake) throw new UsageError(`sources.${context.name}: ${origin} has ${mistake}.`);
    return profile;
  });

  let issued: { plugin: Plugin; credential: PluginCredential } | undefined;
  async function credentialFrom(plugin: Plugin, signal: AbortSignal): Promise<PluginCredential> {
    const renewAt = +(issued?.credential.expiresAt ?? Number.POSITIVE_INFINITY) - RENEWAL_MARGIN_MS;
    if (issued && isDeepStrictEqual(issued.plugin, plugin) && Date.now() < renewAt) return issued.credential;
    const credential = await runPlugin(plugin, context, signal);
    const mistake = mistakeIn(credential);
    if (mistake) throw new PollError('auth', `The kubeconfig's plugin ${plugin.command} printed ${mistake}.`);
    issued = { plugin, credential };
    return credential;
  }

  // The source sends one request at a time, so these are always those of the request that is under way.
  let current: Pick<Profile, 'tls' | 'token'> = { tls: {} };
  return {
    baseUrl: server.replace(/\/+$/, ''),
    proxyUrl,
    readTls: () => current.tls,
    credentials: {
      advice: `Check ${origin}: it needs ${NEEDED_RIGHTS}.`,
      async headers(_login, signal): Promise<Record<string, string>> {
        const { tls, token, plugin } = read();
        const given = plugin && (await credentialFrom(plugin, signal));
        current = given ? { tls: { ...tls, cert: given.cert, key: given.key }, token: given.token } : { tls, token };
        return current.token ? { authorization: `Bearer ${current.token}` } : {};
      },
      secrets: () => (current.token ? [current.token] : []),
      renew() {
        const wasFromPlugin = issued !== undefined;
        issued = undefined;
        return wasFromPlugin;
      },
    },
  };
}
