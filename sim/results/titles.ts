// Who holds a campaign's titles after each round: the stored columns, and the SQL tables `titles` and `reigns`.
import type { Holder, Titles } from '../api/contract.js';
import { range } from '../api/dice.js';
import { RunError } from '../base/errors.js';
import { together } from '../base/words.js';
import { narrowestType, type TitlesDescription } from '../plan/description.js';
import type { Entrant, Plan } from '../plan/plan.js';
import type { Batch, Column, ColumnGroup, Relation, SqlColumn, StoredColumn } from './columns.js';
import { computed, seatColumn, UNFINISHED } from './columns.js';

/** Whoever can hold a title for a side: its team, or one of its members. */
export interface Claimant {
  readonly name: string;
  readonly build: string;
  /** `null` for the team. */
  readonly member: number | null;
  /** The members whom the title does credit to. */
  readonly members: readonly number[];
}

export const VACANT = 0;

export const titleColumn = (title: number, round: number): string => `title${title}_round${round}`;

/** A side's claimants by slot: the team in slot 0, then each member. */
export function claimantsOf({ name, members, memberBuilds, team }: Entrant): Claimant[] {
  const inTeam = team?.members ?? range(members.length);
  const teamBuild = together(inTeam.map((member) => memberBuilds[member]));
  return [
    { name: team?.name ?? name, build: teamBuild, member: null, members: inTeam },
    ...members.map(({ name }, member) => ({ name, build: memberBuilds[member], member, members: [member] })),
  ];
}

/** A title column holds 0 for a vacancy, and otherwise 1 + seat × slots + slot. */
export class HolderCodes {
  readonly slots: number;
  /** How many codes there are. */
  readonly count: number;

  constructor(
    private readonly entrants: readonly Entrant[],
    seats: number,
  ) {
    this.slots = 1 + Math.max(...entrants.map(({ members }) => members.length));
    this.count = 1 + seats * this.slots;
  }

  /** A side of one is its member, whichever way the game names it. */
  encode(holder: Holder | undefined, lineup: readonly number[]): number {
    if (holder === undefined) return VACANT;
    const { seat, member } = holder;
    const members = this.entrants[lineup[seat]]?.members;
    if (members === undefined || (member !== undefined && members[member] === undefined)) {
      throw new RunError(`a title is held by ${JSON.stringify(holder)}, who is not at the table`);
    }
    return this.codeOf(seat, member === undefined ? +(members.length === 1) : 1 + member);
  }

  codeOf(seat: number, slot: number): number {
    return 1 + seat * this.slots + slot;
  }

  seatOf(code: number): number {
    return Math.floor((code - 1) / this.slots);
  }

  slotOf(code: number): number {
    return (code - 1) % this.slots;
  }
}

const HOLDER = [
  ...['holder', 'entrant', 'seat', 'build'].map((name) => `CASE WHEN NOT vacant THEN ${name} END AS ${name}`),
  'nullif(slot, 0) - 1 AS member',
].join(', ');

export function titles(plan: Plan): ColumnGroup {
  const described = plan.description.titles;
  if (described === undefined) return {};
  const { names, rounds } = described;
  const codes = new HolderCodes(plan.entrants, plan.seats);
  const column = (title: number, round: number): StoredColumn => ({
    name: titleColumn(title, round),
    type: narrowestType(0, codes.count - 1),
    codes: codes.count,
    reader: (source) => (state, _seat, outcome) => {
      // An unfinished campaign has no history to ask for.
      if (outcome === undefined) return VACANT;
      return codes.encode((source.game.titles as Titles<unknown>).holder(state, title, round), source.lineup);
    },
  });
  const reign = `round AS won_in, nullif(reign_until, ${rounds}) + 1 AS lost_in,
    least(reign_until + 1, ${rounds}) - round AS rounds, reign_until = ${rounds} AS running`;
  return {
    further: names.flatMap((_, title) => range(rounds + 1).map((round) => column(title, round))),
    relations: { holders: () => holdersRelation(plan, described, codes) },
    views: {
      titles: {
        select: `game, title, round, round = ${rounds} AS final, ${HOLDER}`,
        from: 'holders',
        where: 'finished',
      },
      reigns: { select: `game, title, ${HOLDER}, ${reign}`, from: 'holders', where: 'finished AND reign_until >= 0' },
    },
  };
}

type OfHolder = (entrant: number, slot: number, seat: number) => number;

/** A row per title per round per campaign, from which the views `titles` and `reigns` both take theirs. */
function holdersRelation(plan: Plan, { names, rounds }: TitlesDescription, codes: HolderCodes): Relation {
  const labels = plan.entrants.map(({ label }) => label);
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
  const ofHolder = (name: string, type: SqlColumn['type'], value: OfHolder): SqlColumn => ({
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
      constant('title', names, titleOf),
      constant('round', 'INTEGER', roundOf),
      ofClaimant('holder', ({ name }) => name),
      ofHolder('entrant', labels, (entrant) => entrant),
      ofHolder('seat', 'INTEGER', (_entrant, _slot, seat) => seat),
      ofHolder('slot', 'INTEGER', (_entrant, slot) => slot),
      ofClaimant('build', ({ build }) => build),
      { name: 'vacant', type: 'BOOLEAN', values: vacancies },
      { name: 'reign_until', type: 'INTEGER', values: reignEnds },
      { name: 'finished', type: 'BOOLEAN', values: finishes },
    ],
  };
}
