import { range } from '../engine/draw.js';
import { withDatabase } from '../store/database.js';
import type { StoredRun } from '../store/runs.js';
import { wideGames } from '../store/tables.js';
import { conditionOf, lengthField, type Selection, seatField } from './selection.js';

const PAGE = 20;

export interface FoundGame {
  readonly game: number;
  /** By seat. */
  readonly entrants: readonly string[];
  readonly outcome: 'decided' | 'drawn' | 'unfinished';
  readonly winner: string | null;
  readonly length: number | null;
}

export interface FoundGames {
  readonly games: readonly FoundGame[];
  /** The game that the next page starts with, if there is one. */
  readonly next: number | null;
}

/** A page of the games in a selection, in order, from game `start` on. It reads no further than it must. */
export async function findGames(run: StoredRun, selection: Selection, start = 0): Promise<FoundGames> {
  const { plan } = run.manifest;
  const sql = `SELECT game, [${range(plan.seats).map((seat) => seatField('entrant', seat))}] AS entrants, outcome, winner,
      ${plan.description.length === undefined ? 'NULL' : lengthField(plan)} AS length
    FROM ${wideGames(run)} WHERE game >= ${start} AND ${conditionOf(plan, selection)} LIMIT ${PAGE + 1}`;
  const found = (await withDatabase([run], (database) => database.rows(sql))) as unknown as FoundGame[];
  return { games: found.slice(0, PAGE), next: found[PAGE]?.game ?? null };
}
