/** Plain data, with a rough count of its bytes. */
export interface Page {
  value: unknown;
  size: number;
}

/** Keeps the pages of one log under one project. It may lose any of them at any time, and never rejects. */
export interface PageStore {
  read(names: readonly string[]): Promise<(Page | undefined)[]>;
  /** False if they were not kept. */
  write(pages: ReadonlyMap<string, Page>): Promise<boolean>;
}

interface Backing {
  store: PageStore;
  /** Sets these pages apart from the store's others. It is also the name of their checkpoint. */
  name: string;
  /** Puts every page again, by replaying the log. */
  refill(): Promise<void>;
  /** How many bytes of stored pages stay in memory. A quarter of it is written at a time. */
  capacity: number;
}

type Check = (value: unknown) => boolean;

interface Query {
  loaded: Map<string, Page>;
  missed: Map<string, Check>;
}

/**
 * Holds the parts of a projection that grow with the log, so that they need not be in memory. A page never changes,
 * and its name and content follow from the log, so two tabs write the same pages and a lost one can be made again.
 */
export class Pages {
  readonly #backing: Backing | undefined;
  readonly #unwritten = new Map<string, Page>();
  #unwrittenSize = 0;
  /** Of the pages that the store is writing, or twice that of those that it last refused. */
  #offeredSize = 0;
  #writing: Promise<void> = Promise.resolve();
  /** The least recently used first. */
  readonly #held = new Map<string, Page>();
  #heldSize = 0;
  #query: Query | undefined;
  #refilling: Promise<void> | undefined;
  #isStoreBroken = false;

  /** Without a backing, every page stays in memory. */
  constructor(backing?: Backing) {
    this.#backing = backing;
  }

  put(name: string, value: unknown, size: number): void {
    this.#unwrittenSize += size - (this.#unwritten.get(name)?.size ?? 0);
    this.#unwritten.set(name, { value, size });
  }

  /** Inside `read`, undefined means that the query will be run again with this page, so any stand-in will do. */
  peek<T>(name: string, isWhole: Check): T | undefined {
    const held = this.#held.get(name);
    if (held && this.#held.delete(name)) this.#held.set(name, held);
    const page = held ?? this.#unwritten.get(name) ?? this.#query?.loaded.get(name);
    if (page) return page.value as T;
    if (!this.#query) throw new Error(`The page ${name} was needed outside a query.`);
    this.#query.missed.set(name, isWhole);
    return undefined;
  }

  /** Runs a query, which must change nothing, until it has had every page that it peeks at. */
  async read<T>(query: () => T): Promise<T> {
    const loaded = new Map<string, Page>();
    for (let losses = 0; ; ) {
      const missed = new Map<string, Check>();
      this.#query = { loaded, missed };
      try {
        const result = query();
        if (missed.size === 0) return result;
      } finally {
        this.#query = undefined;
      }
      if (await this.#load(missed, loaded)) continue;
      if (!this.#backing || ++losses > 3) throw new Error("A part of this session could not be worked out again.");
      // A store that loses pages as they are written is given no more.
      this.#isStoreBroken ||= losses > 1;
      this.#refilling ??= this.#backing.refill().finally(() => {
        this.#refilling = undefined;
      });
      await this.#refilling;
    }
  }

  /** False if any is lost or damaged. */
  async #load(wanted: ReadonlyMap<string, Check>, loaded: Map<string, Page>): Promise<boolean> {
    if (!this.#backing) return false;
    const { store, name: prefix, capacity } = this.#backing;
    const pages = await store.read([...wanted.keys()].map((name) => `${prefix}/${name}`));
    for (const [index, [name, isWhole]] of [...wanted].entries()) {
      const page = this.#unwritten.get(name) ?? pages[index];
      if (!page || !isWhole(page.value)) continue;
      loaded.set(name, page);
      this.#hold(name, page, capacity);
    }
    return [...wanted.keys()].every((name) => loaded.has(name));
  }

  #hold(name: string, page: Page, capacity: number): void {
    this.#heldSize += page.size - (this.#held.get(name)?.size ?? 0);
    this.#held.set(name, page);
    for (const [oldest, { size }] of this.#held) {
      if (this.#heldSize <= capacity) break;
      this.#held.delete(oldest);
      this.#heldSize -= size;
    }
  }

  #write(checkpoint?: Page): Promise<void> {
    this.#writing = this.#writing.then(async () => {
      if (!this.#backing || this.#isStoreBroken) return;
      const { store, name: prefix, capacity } = this.#backing;
      const pages = [...this.#unwritten];
      const named = new Map(pages.map(([name, page]) => [`${prefix}/${name}`, page]));
      if (checkpoint) named.set(prefix, checkpoint);
      this.#offeredSize = this.#unwrittenSize;
      const isKept = await store.write(named);
      this.#offeredSize = isKept ? 0 : 2 * this.#offeredSize;
      for (const [name, page] of isKept ? pages : []) {
        if (this.#unwritten.delete(name)) this.#unwrittenSize -= page.size;
        // A checkpoint marks an end, after which the pages are about to be read.
        if (checkpoint) this.#hold(name, page, capacity);
      }
    });
    return this.#writing;
  }

  /**
   * Moves pages out of memory once there are enough. One write goes on while the next is being gathered. Pages that
   * the store refuses stay, and are offered ever less often.
   */
  async spill(): Promise<void> {
    if (!this.#backing || this.#unwrittenSize <= this.#backing.capacity / 4 + this.#offeredSize) return;
    await this.#writing;
    void this.#write();
  }

  /** Stores what a fold needs to go on, together with the pages that it refers to. The caller gives up `value`. */
  saveCheckpoint(value: unknown): Promise<void> {
    return this.#write({ value, size: bytesIn(value) });
  }

  async checkpoint(): Promise<unknown> {
    return this.#backing && (await this.#backing.store.read([this.#backing.name]))[0]?.value;
  }
}

/** A rough count for plain data, in which shared parts count once. */
export function bytesIn(data: unknown): number {
  const parts = new Set<object>();
  let bytes = 0;
  const count = (value: unknown): void => {
    bytes += typeof value === "string" ? 8 + value.length : 12;
    if (typeof value === "object" && value !== null) parts.add(value);
  };
  count(data);
  for (const part of parts) {
    if (ArrayBuffer.isView(part) || part instanceof ArrayBuffer) bytes += part.byteLength;
    else for (const value of part instanceof Map || part instanceof Set ? part : Object.values(part)) count(value);
  }
  return bytes;
}
