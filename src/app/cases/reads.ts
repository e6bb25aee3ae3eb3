/** Notes which fields of some parsed answers are asked for by name. */
export class Reads {
  readonly #names = new WeakMap<object, Set<string>>();
  readonly #proxies = new WeakMap<object, object>();

  has(holder: object, name: string): boolean {
    return this.#names.get(holder)?.has(name) ?? false;
  }

  /** Returns a stand-in for the value, which notes what is read through it. */
  watch(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const proxy = this.#proxies.get(value) ?? this.#proxyOf(value);
    this.#proxies.set(value, proxy);
    return proxy;
  }

  /** Code that lists an object's names goes on to touch every field, whether it needs it or not. So from then on, nothing counts. */
  #proxyOf(value: object): object {
    const names = new Set<string>();
    this.#names.set(value, names);
    let isWalked = false;
    return new Proxy(value, {
      ownKeys(target) {
        isWalked = true;
        return Reflect.ownKeys(target);
      },
      get: (target, name) => {
        const child: unknown = Reflect.get(target, name);
        if (isWalked || typeof name !== 'string' || !Object.hasOwn(target, name)) return child;
        names.add(name);
        return this.watch(child);
      },
    });
  }
}
