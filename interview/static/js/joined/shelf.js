// One joined machine's share of this browser's storage.

/** Characters, of about five million, so that it can't crowd out what others have typed. */
const MAX_SIZE = 1_000_000;
const MAX_RECORDS = 2000;

export class Shelf {
  /** @type {Map<string, number>} */
  #sizes = new Map();

  /** @param {string} machine */
  constructor(machine) {
    this.prefix = `machine:${machine}:`;
  }

  /** Its records, by their own keys. @returns {[string, string][]} */
  all() {
    try {
      const own = Object.entries(localStorage).filter(([key]) => key.startsWith(this.prefix));
      this.#sizes = new Map(own.map(([key, value]) => [key, key.length + value.length]));
      return own.map(([key, value]) => [key.slice(this.prefix.length), value]);
    } catch {
      return [];
    }
  }

  /** Anything but a text deletes the record. @param {unknown} name @param {unknown} value */
  put(name, value) {
    if (typeof name !== "string") return;
    const key = this.prefix + name;
    if (!this.#sizes.size) this.all();
    try {
      if (typeof value !== "string") {
        this.#sizes.delete(key);
        return localStorage.removeItem(key);
      }
      const size = key.length + value.length;
      const used =
        [...this.#sizes.values()].reduce((sum, each) => sum + each, 0) - (this.#sizes.get(key) ?? 0);
      if (used + size > MAX_SIZE || (this.#sizes.size >= MAX_RECORDS && !this.#sizes.has(key))) return;
      localStorage.setItem(key, value);
      this.#sizes.set(key, size);
    } catch {
      // Storage may be full or blocked, as for any form.
    }
  }
}
