/** Bounds well above real use, past which input is refused at once. docs/commands.md lists them. */
export const LIMITS = {
  games: 1e12,
  entrants: 1000,
  workers: 256,
  steps: 1e9,
  fileBytes: 10_000_000,
  /** With no more legal builds than this, the default field is all of them. */
  buildsInDefaultField: 100,
} as const;
