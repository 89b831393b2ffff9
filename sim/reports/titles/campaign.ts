import { range } from '../../api/dice.js';
import type { TitlesDescription } from '../../plan/description.js';
import type { Plan } from '../../plan/plan.js';
import { type Batch, type Column, scoreOf, seatColumn, UNFINISHED } from '../../results/columns.js';
import { type Claimant, claimantsOf, HolderCodes, titleColumn, VACANT } from '../../results/titles.js';

/** Stands for the holder of a vacant title. */
export const NOBODY = -1;

interface FieldClaimant extends Claimant {
  /** Its side's place in the plan. */
  readonly entrant: number;
  /** Its build's place in `builds`. */
  readonly buildPlace: number;
}

/** One campaign's stored row, in the plan's terms. One instance serves row after row. */
export class Campaign {
  /** Every claimant of every entrant. */
  readonly claimants: readonly FieldClaimant[];
  /** By entrant, the places in `claimants` of its team and then of each member. */
  readonly claimantsOfSide: readonly (readonly number[])[];
  readonly builds: readonly string[];
  readonly titles: number;
  readonly rounds: number;

  game = 0;
  /** By seat. */
  readonly lineup: number[];
  readonly scores: number[];
  /** By title and round, a place in `claimants`, or `NOBODY`. Round 0 is the start. */
  readonly holders: readonly Int32Array[];
  private readonly codes: HolderCodes;

  constructor({ entrants, seats }: Plan, { names, rounds }: TitlesDescription) {
    const sides = entrants.map(claimantsOf);
    this.builds = [...new Set(sides.flat().map(({ build }) => build))];
    this.claimants = sides.flatMap((side, entrant) =>
      side.map((claimant) => ({ ...claimant, entrant, buildPlace: this.builds.indexOf(claimant.build) })),
    );
    let next = 0;
    this.claimantsOfSide = sides.map((side) => side.map(() => next++));
    this.titles = names.length;
    this.rounds = rounds;
    this.lineup = range(seats);
    this.scores = range(seats);
    this.holders = names.map(() => new Int32Array(rounds + 1));
    this.codes = new HolderCodes(entrants, seats);
  }

  /** Becomes each finished campaign of a batch in turn. */
  forEachIn({ first, count, columns }: Batch, visit: () => void): void {
    const bySeat = (name: string): Column[] => this.lineup.map((_, seat) => columns[seatColumn(name, seat)]);
    const [entrants, results] = [bySeat('entrant'), bySeat('result')];
    const stored = this.holders.map((_, title) =>
      range(this.rounds + 1).map((round) => columns[titleColumn(title, round)]),
    );
    for (let row = 0; row < count; row++) {
      if (results[0][row] === UNFINISHED) continue;
      this.game = first + row;
      for (let seat = 0; seat < entrants.length; seat++) {
        this.lineup[seat] = entrants[seat][row];
        this.scores[seat] = scoreOf(results[seat][row], columns.top[row]);
      }
      for (let title = 0; title < this.titles; title++) {
        for (let round = 0; round <= this.rounds; round++)
          this.holders[title][round] = this.decode(stored[title][round][row]);
      }
      visit();
    }
  }

  /** The entrant for whom a title was held after a round, or `NOBODY`. */
  sideHolding(title: number, round: number): number {
    const holder = this.holders[title][round];
    return holder === NOBODY ? NOBODY : this.claimants[holder].entrant;
  }

  private decode(code: number): number {
    return code === VACANT
      ? NOBODY
      : this.claimantsOfSide[this.lineup[this.codes.seatOf(code)]][this.codes.slotOf(code)];
  }
}

export interface TitleHistory {
  readonly name: string;
  /** Who had it after each round, from the start; `null` while it was vacant. */
  readonly holders: readonly (string | null)[];
}

/** Of the one game in `row`. */
export function titleHistories(plan: Plan, row: Batch | undefined): TitleHistory[] {
  const { titles } = plan.description;
  if (titles === undefined || row === undefined) return [];
  const campaign = new Campaign(plan, titles);
  const nameOf = (holder: number): string | null => (holder === NOBODY ? null : campaign.claimants[holder].name);
  let histories: TitleHistory[] = [];
  campaign.forEachIn(row, () => {
    histories = titles.names.map((name, title) => ({ name, holders: Array.from(campaign.holders[title], nameOf) }));
  });
  return histories;
}
