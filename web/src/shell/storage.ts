// The only module that accesses web storage. Each field of a record has its own key, "baize.v2.RECORD/FIELD", so a write never overwrites
// another field, and two tabs conflict only when they change the same field.
import { type Signal, signal } from "@preact/signals-core";

/** True once a write has failed because storage is full or blocked. The value is then kept in memory until the page unloads. */
export const hasWriteFailed = signal(false);

interface StoredRecordOptions {
  /** Whether `value` follows changes that other tabs make while this one is open. The default is true. */
  followOtherTabs?: boolean;
}

/** A record of JSON values that persists in this browser. Reading `value` is tracked by effects. */
export class StoredRecord<T extends object> {
  private readonly prefix: string;
  private readonly current: Signal<T>;
  /** Fields whose latest value is only in memory. */
  private readonly unsavedFields = new Map<string, unknown>();

  /** A field that is absent, unparsable or of a different type from its default reads as the default. Storage is not modified. */
  constructor(
    name: string,
    private readonly defaults: T,
    { followOtherTabs = true }: StoredRecordOptions = {},
  ) {
    this.prefix = `baize.v2.${name}/`;
    this.migrateVersion1(`baize.${name}.v1`);
    this.current = signal(this.readRecord());
    if (!followOtherTabs) return;
    const reloadRecord = () => {
      this.current.value = this.readRecord();
    };
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(this.prefix)) && reloadRecord());
    // A page in the back/forward cache receives no storage events.
    addEventListener("pageshow", ({ persisted }) => persisted && reloadRecord());
  }

  get value(): Readonly<T> {
    return this.current.value;
  }

  /** Writes the given fields and no others. `undefined` deletes a field. */
  updateFields(change: Partial<T>): void {
    const record = { ...this.current.peek() };
    for (const [field, value] of Object.entries(change)) {
      if (!this.writeField(field, value)) hasWriteFailed.value = true;
      this.assignField(record, field, value);
    }
    this.current.value = record;
  }

  /** Replaces one field with a function of its value in storage, which can be newer than `value`. */
  modifyField<K extends keyof T & string>(field: K, transform: (value: T[K]) => T[K] | undefined): void {
    const record = { ...this.defaults };
    const stored = this.unsavedFields.has(field) ? this.unsavedFields.get(field) : readJSON(this.prefix + field);
    this.assignField(record, field, stored);
    this.updateFields({ [field]: transform(record[field]) } as Partial<T>);
  }

  private assignField(record: T, field: string, value: unknown): void {
    const fallback = Object.hasOwn(this.defaults, field) ? Reflect.get(this.defaults, field) : undefined;
    const isValid =
      value !== undefined && value !== null && (fallback === undefined || typeof fallback === typeof value);
    const assigned = isValid ? value : fallback;
    if (assigned === undefined) Reflect.deleteProperty(record, field);
    else
      Object.defineProperty(record, field, { value: assigned, enumerable: true, configurable: true, writable: true });
  }

  private readRecord(): T {
    const record = { ...this.defaults };
    for (const key of listKeys()) {
      if (key.startsWith(this.prefix)) this.assignField(record, key.slice(this.prefix.length), readJSON(key));
    }
    for (const [field, value] of this.unsavedFields) this.assignField(record, field, value);
    return record;
  }

  private writeField(field: string, value: unknown): boolean {
    try {
      if (value === undefined) localStorage.removeItem(this.prefix + field);
      else localStorage.setItem(this.prefix + field, JSON.stringify(value));
      this.unsavedFields.delete(field);
      return true;
    } catch {
      this.unsavedFields.set(field, value);
      return false;
    }
  }

  /** Version 1 held a whole record under one key, which is removed only when every field has been copied. */
  private migrateVersion1(key: string): void {
    const record = readJSON(key);
    if (typeof record !== "object" || record === null) return;
    for (const [field, value] of Object.entries(record)) {
      if (readJSON(this.prefix + field) === undefined) this.writeField(field, value);
    }
    if (this.unsavedFields.size === 0) localStorage.removeItem(key);
  }
}

/**
 * Preserves `history.state` across an offline reload, where the browser's error page discards it. If the state is null, it is
 * restored from the value that this tab saved in sessionStorage when it last left the same URL.
 */
export function preserveHistoryState(): void {
  const key = "baize.v2.history-entry";
  try {
    const { address, state } = JSON.parse(sessionStorage.getItem(key) ?? "{}");
    if (history.state === null && address === location.href) history.replaceState(state, "");
  } catch {
    return; // Storage is blocked.
  }
  addEventListener("pagehide", () => {
    sessionStorage.setItem(key, JSON.stringify({ address: location.href, state: history.state }));
  });
}

function listKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Returns undefined if `key` is absent, its value is malformed, or storage is blocked. */
function readJSON(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}
