// What the designer has typed, kept in the browser so that it outlasts Back, a reload and a restart of the server.
import { useEffect, useState } from 'preact/hooks';
import { orNothing } from '../../sim/base/errors.js';

/** Changes with the shape of anything kept, so that a page never reads what it cannot use. */
const PREFIX = 'balancelab 1 ';
/** Of one draft's earlier steps. A browser has room for a few million characters in all. */
const KEPT = { steps: 100, characters: 300_000 };

/** This tab's values. Two tabs do not overwrite each other's forms, and a browser may refuse storage. */
const held = new Map<string, unknown>();
const readers = new Set<() => void>();

export function recall<T>(key: string): T | undefined {
  if (!held.has(key))
    held.set(
      key,
      orNothing(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? '')),
    );
  return held.get(key) as T | undefined;
}

export function keep(key: string, value: unknown): void {
  held.set(key, value);
  orNothing(() =>
    value === undefined
      ? localStorage.removeItem(PREFIX + key)
      : localStorage.setItem(PREFIX + key, JSON.stringify(value)),
  );
  for (const reader of readers) reader();
}

/** As `useState`, for plain data that is kept under a key. */
export function useKept<T>(key: string, initial: T): [value: T, set: (value: T) => void] {
  const [, setSeen] = useState(() => recall(key));
  useEffect(() => {
    const reader = (): void => setSeen(recall(key));
    reader();
    readers.add(reader);
    return () => readers.delete(reader);
  }, [key]);
  return [recall<T>(key) ?? initial, (value) => keep(key, value)];
}

interface Steps<T> {
  readonly past: readonly T[];
  readonly value: T;
  readonly future: readonly T[];
  readonly typingIn?: string | undefined;
}

function withinLimits<T>(past: readonly T[]): T[] {
  const size = JSON.stringify(past[past.length - 1]).length;
  return past.slice(-Math.max(1, Math.min(KEPT.steps, Math.floor(KEPT.characters / size))));
}

export interface Draft<T> {
  readonly value: T;
  /**
   * One step. Changes in a row with the same `typingIn` are one step, so that a word is not undone letter by letter.
   */
  set(value: T, typingIn?: string): void;
  /** Absent when there is no step to take. */
  readonly undo: (() => void) | undefined;
  readonly redo: (() => void) | undefined;
}

/** A kept value with undo and redo. */
export function useDraft<T>(key: string, initial: T): Draft<T> {
  const [steps, setSteps] = useKept<Steps<T>>(`draft ${key}`, { past: [], value: initial, future: [] });
  const { past, value, future } = steps;
  const set = (next: T, typingIn?: string): void => {
    // A change may come late, as from a file, and must not forget the steps taken meanwhile.
    const now = recall<Steps<T>>(`draft ${key}`) ?? steps;
    if (JSON.stringify(next) === JSON.stringify(now.value)) return;
    const sameStep = typingIn !== undefined && typingIn === now.typingIn;
    setSteps({ past: sameStep ? now.past : withinLimits([...now.past, now.value]), value: next, future: [], typingIn });
  };
  const undo = (): void =>
    setSteps({ past: past.slice(0, -1), value: past[past.length - 1], future: [value, ...future] });
  const redo = (): void => setSteps({ past: [...past, value], value: future[0], future: future.slice(1) });
  return { value, set, undo: past.length > 0 ? undo : undefined, redo: future.length > 0 ? redo : undefined };
}
