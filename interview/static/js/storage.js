// What the browser keeps of an interview. Storage may be full, blocked or absent, which is never an error.
// All forms share an origin, as does whoever has the port next, so what a person typed is encrypted.
import { decrypt, encrypt } from "#js/cipher.js";

const VERSION = 1;
const KEEP_MS = 30 * 86_400_000;

/** @typedef {{keys(): Iterable<string>, get(key: string): string | null | undefined, set(key: string, value: string): unknown, delete(key: string): unknown}} Area */

/** @type {Area} */
let area = {
  keys: () => Object.keys(localStorage),
  get: (key) => localStorage.getItem(key),
  set: (key, value) => localStorage.setItem(key, value),
  delete: (key) => localStorage.removeItem(key),
};

/** For a sandboxed page, which has none. @param {Map<string, string>} records @param {(key: string, value?: string) => unknown} onChange */
export function borrow(records, onChange) {
  area = {
    keys: () => records.keys(),
    get: (key) => records.get(key),
    set: (key, value) => records.set(key, value) && onChange(key, value),
    delete: (key) => records.delete(key) && onChange(key),
  };
}

/** @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Records by name, under one prefix. `at` is a record's time. @template {{at: number}} T */
export class Store {
  /**
   * @param {string} kind @param {string} interview @param {string[]} predecessors Their records become its own.
   * @param {string | null} secret What its records are encrypted with, all but their time.
   */
  constructor(kind, interview, predecessors = [], secret = null) {
    this.secret = secret;
    this.kind = `${kind}:`;
    this.prefix = `${kind}:${interview}:`;
    for (const id of predecessors) {
      /** @type {Store<T>} */
      const earlier = new Store(kind, id, [], secret);
      for (const name of earlier.names()) {
        const record = earlier.get(name);
        earlier.delete(name);
        if (record && record.at > (this.get(name)?.at ?? 0)) this.set(name, record);
      }
    }
  }

  /** @param {string} name @param {T} record */
  set(name, record) {
    const { secret } = this;
    const kept = secret ? { at: record.at, encrypted: encrypt(JSON.stringify(record), secret) } : record;
    attempt(() => area.set(this.prefix + name, JSON.stringify({ version: VERSION, ...kept })));
  }

  /** @param {string} name */
  get(name) {
    const record = this.#read(this.prefix + name);
    const { secret } = this;
    const encrypted = record?.encrypted;
    if (!encrypted) return /** @type {T | undefined} */ (record);
    return secret ? attempt(() => /** @type {T} */ (JSON.parse(decrypt(encrypted, secret)))) : undefined;
  }

  /** @param {string} name */
  delete(name) {
    attempt(() => area.delete(this.prefix + name));
  }

  names() {
    return keys(this.prefix).map((key) => key.slice(this.prefix.length));
  }

  clear() {
    for (const name of this.names()) this.delete(name);
  }

  /** Drops what other interviews left here long ago. */
  prune() {
    for (const key of keys(this.kind).filter((each) => !each.startsWith(this.prefix))) {
      if ((this.#read(key)?.at ?? Infinity) < Date.now() - KEEP_MS) area.delete(key);
    }
  }

  /** @param {string} key @returns {(T & {encrypted?: string}) | undefined} */
  #read(key) {
    return attempt(() => {
      const { version, ...record } = JSON.parse(area.get(key) ?? "{}");
      return version === VERSION ? record : undefined;
    });
  }
}

/** @param {string} prefix */
function keys(prefix) {
  return (attempt(() => [...area.keys()]) ?? []).filter((key) => key.startsWith(prefix));
}
