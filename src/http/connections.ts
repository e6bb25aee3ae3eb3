import { type Dispatcher, EnvHttpProxyAgent } from 'undici';
import type { Proxies } from '../settings/environment.ts';

/** Certificates and a private key, each as PEM text. */
export interface Tls {
  ca?: string;
  cert?: string;
  key?: string;
}

/** The connections to one API or channel, through the proxy that the environment names. */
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
      // Each request has a timeout of its own, which may be longer than undici's.
      const dispatcher = new EnvHttpProxyAgent({ ...this.#proxies, connect, headersTimeout: 0, bodyTimeout: 0 });
      this.#current = { tls, dispatcher };
    }
    return this.#current.dispatcher;
  }
}
