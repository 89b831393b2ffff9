import type { Plugin } from './plugin.js';

/** The number of the game being played, or `NO_GAME`. */
export const GAME = 0;
/** The mark of the plugin whose code is running, or `OURS`. */
export const RUNNING = 1;
/** Goes up with every call from our code into a plugin's. */
export const BEATS = 2;
/** 1 while games are played bare. The calls within them are not marked, so a whole game counts as one. */
export const BARE = 3;

export const NO_GAME = -1;
export const OURS = 0;

/**
 * What this thread is playing, in memory that a watchdog on another thread can read even when this one is stuck.
 * The slots sit in the middle of the buffer, so that no two threads share a cache line.
 */
export const heartbeat = new Float64Array(new SharedArrayBuffer(256), 128, 4);
heartbeat[GAME] = NO_GAME;

/** A small whole number that stands for a plugin on every thread. */
export const markOf = ({ hash }: Plugin): number => 1 + Number.parseInt(hash.slice(0, 7), 16);

/** Notes whose code runs from here on, and gives the mark to hand to `leave`. */
export function enter(mark: number): number {
  const outer = heartbeat[RUNNING];
  if (outer === OURS) heartbeat[BEATS]++;
  heartbeat[RUNNING] = mark;
  return outer;
}

export function leave(outer: number): void {
  heartbeat[RUNNING] = outer;
}

export function whileBare<T>(plugin: Plugin, play: () => T): T {
  const outer = enter(markOf(plugin));
  heartbeat[BARE] = 1;
  try {
    return play();
  } finally {
    heartbeat[BARE] = 0;
    leave(outer);
  }
}

export const inPlugin = (): boolean => heartbeat[RUNNING] !== OURS;
