/** Finds the cluster in the places where kubectl looks, but never falls back to an address that nobody has given. */
import { existsSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { delimiter, join, resolve } from 'node:path';
import { UsageError } from '../../../model/errors.ts';
import { readText } from '../../../settings/environment.ts';
import type { Access, AccessContext } from '../../collector.ts';
import type { KubernetesSettings } from '../settings.ts';
import { accessWith, type Profile } from './credentials.ts';
import { currentContext, readContext } from './kubeconfig.ts';

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

function kubeconfigPaths(chosen: string | undefined, { folder, variables }: AccessContext): string[] {
  const { KUBECONFIG, HOME } = variables;
  if (chosen) return [HOME && chosen.startsWith('~/') ? join(HOME, chosen.slice(2)) : resolve(folder, chosen)];
  if (!KUBECONFIG) return HOME ? [join(HOME, '.kube/config')].filter(existsSync) : [];
  const paths = KUBECONFIG.split(delimiter).filter(existsSync);
  if (paths.length === 0) throw new UsageError(`KUBECONFIG names no file that is there: ${KUBECONFIG}`);
  return paths;
}

function readServiceAccount(host: string, port: string): Profile {
  const read = (name: string) => readText(join(SERVICE_ACCOUNT, name), "the service account's file");
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  return { server, tls: { ca: read('ca.crt') }, token: read('token').trim() };
}

export function findAccess(settings: KubernetesSettings, context: AccessContext): Access {
  const paths = kubeconfigPaths(settings.kubeconfig, context);
  if (paths.length > 0) {
    // The context is fixed now. Otherwise `kubectl config use-context` would put another cluster into this history.
    const name = settings.context ?? currentContext(paths);
    return accessWith(() => readContext(paths, name), `the kubeconfig's context "${name}"`, context);
  }

  const source = `sources.${context.name}`;
  if (settings.context) throw new UsageError(`${source} names a context, but there is no kubeconfig. Set kubeconfig.`);
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = context.variables;
  if (host && port) return accessWith(() => readServiceAccount(host, port), "the pod's service account", context);
  throw new UsageError(
    `${source} has no cluster to ask: there is no KUBECONFIG or ~/.kube/config, and this is not a pod. Set kubeconfig or base_url.`,
  );
}
