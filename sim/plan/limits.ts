/** Bounds well above real use, past which input is refused at once. docs/limits.md lists them. */
export const LIMITS = {
  games: 1e12,
  entrants: 1000,
  workers: 256,
  steps: 1e9,
  fileBytes: 10_000_000,
  /** With no more legal builds than this, the default field is all of them. */
  buildsInDefaultField: 100,
  /** The defaults for how long one call into a plugin may take, and how much memory it may take up in each thread. */
  pluginSeconds: 15,
  pluginMegabytes: 1024,
  /** What a thread needs besides, for our own code and its batches. */
  megabytesToPlay: 100,
} as const;
