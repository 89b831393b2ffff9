import { quotedIdentifier, quotedString } from '@duckdb/node-api';
import type { Entrant } from '../plan/plan.js';
import { NOBODY } from './relations.js';
import type { StoredRun } from './runs.js';
import { titleViews } from './title-tables.js';

type Literal = string | number | boolean | undefined;

function literal(value: Literal): string {
  if (value === undefined) return 'NULL';
  return typeof value === 'string' ? quotedString(value) : String(value);
}

function rowsTable(rows: readonly Readonly<Record<string, Literal>>[]): string {
  const names = [...new Set(rows.flatMap(Object.keys))];
  const values = rows.map(
    (row) => `(${names.map((name) => literal(Object.hasOwn(row, name) ? row[name] : undefined)).join(', ')})`,
  );
  return `SELECT * FROM (VALUES ${values.join(', ')}) AS listed(${names.map(quotedIdentifier).join(', ')})`;
}

function runRow({ id, games, complete, manifest: { name, created, plan } }: StoredRun): string {
  const { game, mode, seed, seats } = plan;
  const rule_changes = JSON.stringify(plan.ruleChanges);
  const row = {
    run: id,
    name,
    created,
    game,
    mode,
    games,
    complete,
    seed,
    seats,
    rule_changes,
    rules: JSON.stringify(plan.rules),
  };
  const casts =
    'name::VARCHAR AS name, created::TIMESTAMP AS created, rule_changes::JSON AS rule_changes, rules::JSON AS rules';
  return `SELECT * REPLACE (${casts}) FROM (${rowsTable([row])})`;
}

/** A team's stats are its members' means, and it has a trait only if they all share it. */
function sharedSheet({ members }: Entrant): Record<string, Literal> {
  const { name: _name, ...first } = members[0];
  const entries = Object.entries(first).map(([key, value]) => {
    if (members.every((member) => member[key] === value)) return [key, value];
    const total = members.reduce((sum, member) => sum + Number(member[key]), 0);
    return [key, typeof value === 'number' ? total / members.length : undefined];
  });
  return Object.fromEntries(entries);
}

function entrantRows({ id, manifest: { plan } }: StoredRun): string {
  const rows = plan.entrants.map((entrant, position) => {
    const { label, name, build, strategy, against } = entrant;
    const own = { run: id, entrant: label, position, name, build, strategy, against };
    return { ...own, ...sharedSheet(entrant), ...own, members: JSON.stringify(entrant.members) };
  });
  return `SELECT * REPLACE (members::JSON AS members) FROM (${rowsTable(rows)})`;
}

function gameRows({ id }: StoredRun, relation: 'games' | 'wide' = 'games'): string {
  const nulls = `CASE WHEN winner_seat <> ${NOBODY} THEN winner END AS winner, nullif(winner_seat, ${NOBODY}) AS winner_seat`;
  return `SELECT ${literal(id)} AS run, * REPLACE (${nulls}) FROM stored_rows(${literal(id)}, '${relation}')`;
}

/** A subquery: one run's `games`, with every seat's columns beside each game. */
export function wideGames(run: StoredRun): string {
  return `(${gameRows(run, 'wide')})`;
}

function seatRows({ id }: StoredRun): string {
  return `SELECT ${literal(id)} AS run, * FROM stored_rows(${literal(id)}, 'seats')`;
}

/** The statements that define `runs`, `entrants`, `games` and `seats`. A column that a run lacks is NULL in its rows. */
export function tableDefinitions(runs: readonly StoredRun[]): string[] {
  const all = (rowsOf: (run: StoredRun) => string): string =>
    runs.map((run) => `(${rowsOf(run)})`).join(' UNION ALL BY NAME ');
  return [
    `CREATE TABLE runs AS ${all(runRow)}`,
    `CREATE TABLE entrants AS ${all(entrantRows)}`,
    `CREATE VIEW games AS ${all(gameRows)}`,
    `CREATE VIEW seats AS ${all(seatRows)}`,
    ...titleViews(runs),
  ];
}
