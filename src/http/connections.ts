import { BlockList, isIP } from 'node:net';
import { Agent, type Dispatcher, EnvHttpProxyAgent, Pool } from 'undici';
import type { Proxies } from '../settings/environment.ts';

/** Each certificate and private key is PEM text. */
export interface Tls {
  ca?: string;
  cert?: string;
  key?: string;
  /** The name that the server's certificate must have, if that is not the host in its address. */
  servername?: string;
  rejectUnauthorized?: boolean;
}

/** Holds the connections to one API or channel, through the proxy that the environment names. */
export class Connections {
  readonly #proxies: Proxies;
  readonly #readTls: () => Tls;
  #current: { tls: string; dispatcher: Dispatcher } | undefined;

  /** `readTls` is called before each request, so that a certificate which was renewed is used without a restart. */
  constructor(proxies: Proxies, readTls: () => Tls = () => ({})) {
    this.#proxies = proxies;
    this.#readTls = readTls;
  }

  get dispatcher(): Dispatcher {
    const connect = this.#readTls();
    const tls = JSON.stringify(connect);
    if (this.#current?.tls !== tls) {
      // Closing lets the requests that are under way finish.
      void this.#current?.dispatcher.close();
      const dispatcher = new Agent({ factory: (origin) => routeTo(new URL(origin), this.#proxies, connect) });
      this.#current = { tls, dispatcher };
    }
    return this.#current.dispatcher;
  }
}

function routeTo({ hostname }: URL, proxies: Proxies, connect: Tls): Dispatcher {
  // undici knows the host names in NO_PROXY, but neither ranges of addresses nor a star among other entries.
  const isExempt = proxies.noProxy.split(/[,\s]/).some((entry) => entry === '*' || isInRange(hostname, entry));
  return new EnvHttpProxyAgent({
    ...proxies,
    ...(isExempt && { noProxy: '*' }),
    connect,
    // Many proxies open tunnels only to port 443, so a plain http address is asked for without one.
    proxyTunnel: false,
    // Each request has a timeout of its own, which may be longer than undici's.
    factory: (origin, options) => new Pool(origin, { ...options, headersTimeout: 0, bodyTimeout: 0 }),
  });
}

/** Tells whether a host is an address within a range such as `10.0.0.0/8`. Any other entry is no range. */
function isInRange(hostname: string, entry: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  const [, network = '', bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  const family = isIP(address) === 4 ? 'ipv4' : 'ipv6';
  const maxBits = family === 'ipv4' ? 32 : 128;
  if (!isIP(address) || isIP(network) !== isIP(address) || Number(bits) > maxBits) return false;
  const range = new BlockList();
  range.addSubnet(network, Number(bits), family);
  return range.check(address, family);
}
