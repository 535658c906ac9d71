// Helpers for the signals library. A store is a class whose fields are signals; a view is an effect that reads them.
import { batch, computed, effect, signal, untracked } from "@preact/signals-core";

/**
 * Backs every own field of `target`, except those in `plainFields`, with a signal, so that effects and computed values
 * track reads of it. Call it at the end of a constructor. Replace a field's value; a mutation inside it is not tracked.
 */
export function makeReactive<T extends object>(target: T, ...plainFields: string[]): T {
  for (const [field, initialValue] of Object.entries(target)) {
    if (plainFields.includes(field)) continue;
    const state = signal(initialValue);
    Object.defineProperty(target, field, {
      get: () => state.value,
      set: (value) => {
        state.value = value;
      },
    });
  }
  return target;
}

/** Returns an object whose fields are the cached, tracked results of the functions in `getters`. */
export function deriveFields<T extends object>(getters: { [K in keyof T]: () => T[K] }): T {
  const target = {} as T;
  for (const [field, getValue] of Object.entries<() => unknown>(getters)) {
    const derived = computed(getValue);
    Object.defineProperty(target, field, { get: () => derived.value, enumerable: true });
  }
  return target;
}

/**
 * Calls `onValue` immediately, and whenever `select` returns a different value (by `===`). Only reads in `select` are tracked. `onValue`
 * may return a cleanup function, which runs before its next call. Returns the dispose function.
 */
export function watchValue<T>(select: () => T, onValue: (value: T) => unknown): () => void {
  const selected = computed(select);
  return effect(() => {
    const { value } = selected;
    const cleanup = untracked(() => onValue(value));
    return typeof cleanup === "function" ? () => cleanup() : undefined;
  });
}

/** As watchValue, but skips the initial value and also passes the previous one. */
export function watchChanges<T>(select: () => T, onValue: (value: T, previous: T) => void): () => void {
  let lastSeen: { value: T } | undefined;
  return watchValue(select, (value) => {
    const previous = lastSeen;
    lastSeen = { value };
    if (previous) onValue(value, previous.value);
  });
}

/** Runs `action` as one batch with untracked reads, so that it is safe to call from an effect. */
export function runAction<T>(action: () => T): T {
  return untracked(() => batch(action));
}
