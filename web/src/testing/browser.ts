// Fakes of browser globals, installed before every unit test file.
import { setMaxListeners } from "node:events";
import { beforeEach, vi } from "vitest";

/** As in a browser, the entries are the object's own properties. */
class MemoryStorage {
  getItem(key: string): string | null {
    return Object.hasOwn(this, key) ? Reflect.get(this, key) : null;
  }

  setItem(key: string, value: string): void {
    Reflect.set(this, key, value);
  }

  removeItem(key: string): void {
    Reflect.deleteProperty(this, key);
  }
}

const events = new EventTarget();
setMaxListeners(0, events);
vi.stubGlobal("localStorage", new MemoryStorage());
vi.stubGlobal("addEventListener", events.addEventListener.bind(events));
vi.stubGlobal("dispatchEvent", events.dispatchEvent.bind(events));

// The English catalog, compiled as web/messages.go does.
const compileTemplate = (template: string) =>
  template.split(/\{\{\.(\w+)\}\}/).map((part, index) => (index % 2 ? [part] : part));
const compileForms = (forms: object) =>
  Object.fromEntries(Object.entries(forms).map(([form, template]) => [form, compileTemplate(template)]));
const catalogFiles = import.meta.glob("../../../locale/catalogs/en/{page*,terms}.json", {
  eager: true,
  import: "default",
});
const messages = Object.entries(Object.assign({}, ...Object.values(catalogFiles))).map(([code, entry]) => [
  code,
  typeof entry === "string" ? compileTemplate(entry) : [["count", "plural", compileForms(entry)]],
]);
vi.stubGlobal("pageCatalog", { language: "en", messages: Object.fromEntries(messages) });

/** Simulates a storage change by another tab, which reloads every StoredRecord. */
export function dispatchStorageEvent(): void {
  dispatchEvent(Object.assign(new Event("storage"), { key: null }));
}

beforeEach(() => {
  vi.restoreAllMocks();
  for (const key of Object.keys(localStorage)) localStorage.removeItem(key);
  dispatchStorageEvent();
});
