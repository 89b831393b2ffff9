/** What a page may ask of the server. docs/limits.md lists them. */
export const LIMITS = {
  requestBytes: 100_000,
  /** Of a roster or rules file that is dropped on a page. */
  fileBytes: 1_000_000,
  /** Of the edits that a rules file makes, as an address holds them. */
  editCharacters: 80_000,
  games: 1e8,
  steps: 1e7,
  /** The odds of entrants as they are edited. */
  quickOdds: { games: 200_000, milliseconds: 700 },
  gamesToFindOptions: 300,
  /** For trying which rules keys matter. */
  suggestingSeconds: 6,
  runsAtOnce: 2,
  queriesAtOnce: 2,
  analysesAtOnce: 3,
  analysesWaiting: 50,
  /** For work that runs a game's code: a replay, or checking rules and entrants. */
  gameCodeSeconds: 30,
  query: { seconds: 10, megabytes: 512, rows: 1000, characters: 5_000_000 },
  /** DuckDB does not count all the memory that it takes, so a query's whole process is watched as well. */
  queryProcessMegabytes: 900,
} as const;

/** How `sim serve --strict` reaches the processes that play. */
export const STRICT_VARIABLE = 'BALANCELAB_SERVE_STRICT';
