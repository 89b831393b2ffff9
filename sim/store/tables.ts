import { quotedIdentifier, quotedString } from '@duckdb/node-api';
import { range } from '../api/dice.js';
import type { Entrant } from '../plan/plan.js';
import { type Batch, type Column, seatColumn, UNFINISHED } from '../results/columns.js';
import { type Claimant, claimantsOf, HolderCodes, titleColumn, VACANT } from '../results/holders.js';
import { computed, gameNumber, NOBODY, type Relation, type SqlColumn } from './relations.js';
import type { StoredRun } from './runs.js';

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

/** A row per title per round per campaign, from which the views `titles` and `reigns` both take theirs. */
export function holdersRelation({ manifest: { plan } }: StoredRun): Relation {
  const { names = [], rounds = 0 } = plan.description.titles ?? {};
  const codes = new HolderCodes(plan.entrants, plan.seats);
  const claimants = plan.entrants.map(claimantsOf);
  const titleOf = (pass: number): number => Math.floor(pass / (rounds + 1));
  const roundOf = (pass: number): number => pass % (rounds + 1);
  const stored = (batch: Batch, pass: number): Column => batch.columns[titleColumn(titleOf(pass), roundOf(pass))];

  const constant = (name: string, type: SqlColumn['type'], value: (pass: number) => number): SqlColumn => ({
    name,
    type,
    values: (batch, pass) => new Int32Array(batch.count).fill(value(pass)),
  });
  /** The views turn a vacancy's 0 into NULL. */
  const ofHolder = (
    name: string,
    type: SqlColumn['type'],
    value: (entrant: number, slot: number, seat: number) => number,
  ): SqlColumn => ({
    name,
    type,
    values(batch, pass) {
      const holders = stored(batch, pass);
      const entrants = range(plan.seats).map((seat) => batch.columns[seatColumn('entrant', seat)]);
      return computed(batch, (row) => {
        const seat = codes.seatOf(holders[row]);
        return holders[row] === VACANT ? 0 : value(entrants[seat][row], codes.slotOf(holders[row]), seat);
      });
    },
  });
  const ofClaimant = (name: string, textOf: (claimant: Claimant) => string): SqlColumn => {
    const texts = [...new Set(claimants.flat().map(textOf))];
    const places = claimants.map((side) => side.map((claimant) => texts.indexOf(textOf(claimant))));
    return ofHolder(name, texts, (entrant, slot) => places[entrant][slot]);
  };
  const vacancies = (batch: Batch, pass: number): Column => stored(batch, pass).map((code) => +(code === VACANT));
  /** Where a reign begins, the last round after which it still ran; elsewhere -1. */
  const reignEnds = (batch: Batch, pass: number): Column => {
    const from = roundOf(pass);
    const byRound = range(rounds + 1).map((round) => stored(batch, pass - from + round));
    return computed(batch, (row) => {
      const holder = byRound[from][row];
      if (holder === VACANT || (from > 0 && byRound[from - 1][row] === holder)) return -1;
      let last = from;
      while (last < rounds && byRound[last + 1][row] === holder) last++;
      return last;
    });
  };
  const finishes = ({ columns }: Batch): Column =>
    columns[seatColumn('result', 0)].map((code) => +(code !== UNFINISHED));

  return {
    passes: names.length * (rounds + 1),
    columns: [
      gameNumber,
      constant('title', names, titleOf),
      constant('round', 'INTEGER', roundOf),
      ofClaimant('holder', ({ name }) => name),
      ofHolder(
        'entrant',
        plan.entrants.map(({ label }) => label),
        (entrant) => entrant,
      ),
      ofHolder('seat', 'INTEGER', (_entrant, _slot, seat) => seat),
      ofHolder('slot', 'INTEGER', (_entrant, slot) => slot),
      ofClaimant('build', ({ build }) => build),
      { name: 'vacant', type: 'BOOLEAN', values: vacancies },
      { name: 'reign_until', type: 'INTEGER', values: reignEnds },
      { name: 'finished', type: 'BOOLEAN', values: finishes },
    ],
  };
}

const HOLDER = [
  ...['holder', 'entrant', 'seat', 'build'].map((name) => `CASE WHEN NOT vacant THEN ${name} END AS ${name}`),
  'nullif(slot, 0) - 1 AS member',
].join(', ');

const VIEWS: Readonly<Record<string, (rounds: number) => { columns: string; where: string }>> = {
  titles: (rounds) => ({ columns: `round, round = ${rounds} AS final, ${HOLDER}`, where: 'finished' }),
  reigns: (rounds) => ({
    columns: `${HOLDER}, round AS won_in, nullif(reign_until, ${rounds}) + 1 AS lost_in,
      least(reign_until + 1, ${rounds}) - round AS rounds, reign_until = ${rounds} AS running`,
    where: 'finished AND reign_until >= 0',
  }),
};

/** The statements that define `titles` and `reigns`, if any of the runs has titles. */
function titleViews(runs: readonly StoredRun[]): string[] {
  return Object.entries(VIEWS).flatMap(([name, view]) => {
    const selects = runs.flatMap(({ id, manifest: { plan } }) => {
      if (plan.description.titles === undefined) return [];
      const { columns, where } = view(plan.description.titles.rounds);
      const run = quotedString(id);
      return [`(SELECT ${run} AS run, game, title, ${columns} FROM stored_rows(${run}, 'holders') WHERE ${where})`];
    });
    return selects.length === 0 ? [] : [`CREATE VIEW ${name} AS ${selects.join(' UNION ALL BY NAME ')}`];
  });
}
