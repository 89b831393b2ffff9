/** Bounds well above real use, past which input is refused at once. docs/limits.md lists them. */
export const LIMITS = {
  games: 1e12,
  entrants: 1000,
  workers: 256,
  steps: 1e9,
  fileBytes: 10_000_000,
  /** In YAML, JSON or a `--set`. Values are counted with every alias written out. */
  yaml: { lines: 100_000, values: 200_000, nesting: 32, aliases: 10_000 },
  /** In CSV, TSV or a sheet of a workbook. */
  table: { rows: 20_000, columns: 200, settings: 2000, cards: 5000 },
  workbook: { unpackedBytes: 50_000_000, sheets: 100, megabytes: 1000, seconds: 60 },
  nameLength: 200,
  /** At one decision of a learned player. */
  learnedOptions: 2000,
  /** A campaign's titles times its rounds, each of which is a column of its run. */
  titleRounds: 2000,
  /** A game's own and its sides' together. */
  series: 16,
  /** What a game's clock may run to. */
  clock: 1e9,
  /** The different counters, names and seats that `table.count` may be given in one game. */
  countsInAGame: 2000,
  /** With no more legal builds than this, the default field is all of them. */
  buildsInDefaultField: 100,
  /** The defaults for how long one call into a plugin may take, and how much memory it may take up in each thread. */
  pluginSeconds: 15,
  pluginMegabytes: 1024,
  /** What a thread needs besides, for our own code and its batches. */
  megabytesToPlay: 100,
} as const;
