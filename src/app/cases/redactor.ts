/** Takes the secrets and addresses that can be recognized out of what is saved. */
import { isIP } from 'node:net';
import { isSecretField, isSecretParameter, SECRET_WORDS } from '../../http/secret-names.ts';
import { hideSecrets } from '../../http/secrets.ts';
import { isFields } from '../../model/values.ts';
import { BASE_URL } from './case.ts';

/** Each of these matches a secret by its looks. */
const SECRET_SHAPES = [
  /-----BEGIN [A-Z\d ]+-----[\s\S]*?(?:-----END [A-Z\d ]+-----|$)/g,
  // A certificate in a kubeconfig is the same text in base64.
  /LS0tLS1CRUdJTi[\w+/=]+/g,
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /\bA[KS]IA[A-Z\d]{16}\b/g,
  /(?<=\bBearer )[\w.~+/=-]{12,}/g,
  /(?<=:\/\/)[^\s/@"'<>]{1,500}(?=@)/g,
];

/** Each of these matches what comes before a secret, the secret's name within that, and the secret. */
const NAMED_SECRETS = [
  /([?&;]([\w-]{1,64})=)([^&\s"'<>]+)/g,
  new RegExp(`((?<![\\w-])([\\w-]{0,40}(?:${SECRET_WORDS})[\\w-]{0,20})(?:=|"\\s?:\\s?"|>))([^&\\s"'<>]+)`, 'gi'),
];

const IP_ADDRESS = /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)|(?<![\w:])[\da-f]{0,4}(?::[\da-f]{0,4}){2,7}(?![\w:])/gi;
const PRIVATE_HOST = /(?<=:\/\/)[\w.-]{1,253}\.(?:internal|local|lan|corp|svc|intranet)(?![\w.-])/gi;

/** A shorter key is a placeholder, and hiding it would leave no word whole. */
const SHORTEST_SECRET = 4;
/** No collector reads this deep, and a hostile answer must not overflow the stack. */
const MAX_DEPTH = 64;

export interface Private {
  secrets: Iterable<string>;
  baseUrl: string;
  /** The address is the user's own, and not the provider's public one. */
  isOwnAddress: boolean;
}

/** Equal values get equal stand-ins, so that ids stay apart and the link to a page still leads to it. */
export class Redactor {
  readonly #secrets: string[];
  readonly #base: URL | null;
  readonly #baseUrl: string;
  readonly #ownHost: string | null;
  readonly #standIns = new Map<string, string>();

  constructor({ secrets, baseUrl, isOwnAddress }: Private) {
    // A secret that begins with another one must be found first.
    this.#secrets = [...secrets].filter(({ length }) => length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
    this.#baseUrl = baseUrl;
    // The address of a file or a command is in no link.
    this.#base = /^https?:/.test(baseUrl) ? new URL(baseUrl) : null;
    const hostname = this.#base?.hostname ?? '';
    // A name with no dot, such as `slurm`, is also an ordinary word.
    this.#ownHost = isOwnAddress && hostname.includes('.') && !isIP(hostname) ? hostname : null;
  }

  /** Hides the source's own secrets in any spelling. It is slow to start, so give it a whole body before that is parsed. */
  withoutOwnSecrets(text: string): string {
    return hideSecrets(text, this.#secrets);
  }

  /** Returns what was put in place of this value, if it has been hidden. */
  standInFor(value: string): string | undefined {
    return this.#standIns.get(value);
  }

  text(original: string): string {
    let text = this.#withoutBase(original);
    for (const shape of SECRET_SHAPES) text = text.replace(shape, (secret) => this.#hide(secret));
    for (const pattern of NAMED_SECRETS) {
      text = text.replace(pattern, (whole, before: string, name: string, secret: string) =>
        isSecretParameter(name) ? before + this.#hide(secret) : whole,
      );
    }
    if (this.#ownHost) text = text.replaceAll(this.#ownHost, (host) => this.#hideHost(host));
    return text
      .replace(PRIVATE_HOST, (host) => this.#hideHost(host))
      .replace(IP_ADDRESS, (address) => (isIP(address) && /\d/.test(address) ? this.#hideAddress(address) : address));
  }

  /** Returns a copy of parsed JSON. `isSecret` says that it stands under a name such as `password`. */
  value(value: unknown, isSecret = false, depth = 0): unknown {
    if (typeof value === 'string') return isSecret && value ? this.#hide(value) : this.text(value);
    if (depth > MAX_DEPTH || (isSecret && typeof value === 'number')) return null;
    if (Array.isArray(value)) return value.map((item) => this.value(item, isSecret, depth + 1));
    if (!isFields(value)) return value;
    const namesSecret = isSecretField(nameOfPair(value) ?? '');
    return Object.fromEntries(
      Object.entries(value).map(([name, child]) => {
        const isSecretChild = isSecret || isSecretField(name) || (namesSecret && /^value$/i.test(name));
        return [this.text(name), this.value(child, isSecretChild, depth + 1)];
      }),
    );
  }

  /** A case is served at the root of its server, so a link loses the path of `base_url` too. */
  #withoutBase(text: string): string {
    if (!this.#base) return text;
    const { origin, pathname } = this.#base;
    const rooted = pathname !== '/' && text.startsWith(`${pathname}/`) ? text.slice(pathname.length) : text;
    return rooted.replaceAll(this.#baseUrl, () => BASE_URL).replaceAll(origin, () => BASE_URL);
  }

  #hide(secret: string): string {
    return /^hidden-\d+$/.test(secret) ? secret : this.#standIn(secret, (number) => `hidden-${number}`);
  }

  #hideHost(host: string): string {
    return this.#standIn(host, (number) => `host-${number}.invalid`);
  }

  /** The two ranges are set aside for tests and for documentation. */
  #hideAddress(address: string): string {
    return this.#standIn(address, (number) =>
      isIP(address) === 4 ? `198.18.${number >> 8}.${number & 255}` : `2001:db8::${number.toString(16)}`,
    );
  }

  #standIn(value: string, make: (number: number) => string): string {
    const standIn = this.#standIns.get(value) ?? make(this.#standIns.size + 1);
    this.#standIns.set(value, standIn);
    return standIn;
  }
}

/** Tags and variables often come as a list of pairs, such as `{ name: 'TEAM', value: 'ml' }`. Returns such a pair's name. */
export function nameOfPair(value: object): string | null {
  const entries = Object.entries(value);
  if (!entries.some(([name]) => /^value$/i.test(name))) return null;
  const [, name] = entries.find(([field]) => /^(name|key)$/i.test(field)) ?? [];
  return typeof name === 'string' ? name : null;
}
