// A browser has six connections for an origin, and every tab on the inbox shares them. So only the tabs that
// were used last hold a stream. The others open theirs for one message now and then.

/** How often a tab that holds no stream looks. */
export const PEEK_MS = 5000;

export class Turns {
  #id = Math.random();
  #usedAt = 0;
  /** The tabs that have been used since this one. @type {Set<number>} */
  #later = new Set();

  /**
   * @param {string} kind Tabs of one kind take turns.
   * @param {number} limit How many of them hold a stream.
   * @param {() => void} onChange Called when `holds` has changed.
   */
  constructor(kind, limit, onChange) {
    this.limit = limit;
    this.onChange = onChange;
    this.channel = new BroadcastChannel(`inbox-${kind}`);
    this.channel.onmessage = ({ data: { id, at } }) => {
      const isLater = at > this.#usedAt || (at === this.#usedAt && id > this.#id);
      this.#update(() => (isLater ? this.#later.add(id) : this.#later.delete(id)));
    };
    for (const name of ["focus", "keydown", "pointerdown"]) {
      addEventListener(name, () => this.#later.size && this.#claim(), true);
    }
    document.addEventListener("visibilitychange", () => document.hidden || this.#claim());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#claim());
    addEventListener("pagehide", () => this.channel.postMessage({ id: this.#id, at: 0 }));
    this.#claim();
  }

  /** Whether this tab may keep its stream open. */
  get holds() {
    return this.#later.size < this.limit;
  }

  #claim() {
    this.#usedAt = Date.now();
    this.channel.postMessage({ id: this.#id, at: this.#usedAt });
    this.#update(() => this.#later.clear());
  }

  /** @param {() => unknown} change */
  #update(change) {
    const held = this.holds;
    change();
    if (this.holds !== held) this.onChange();
  }
}
