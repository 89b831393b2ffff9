import { range } from '../api/dice.js';
import type { Bans } from '../plan/plan.js';
import { BANNED, FREE_SCORE, lossColumn } from '../results/bans.js';
import type { Batch } from '../results/columns.js';
import type { Moments } from '../stats/intervals.js';
import { Sums } from './counters.js';

/** The games in which the bans fell on one seat, or on one entrant, given by its place in the plan. */
export interface Among {
  readonly by: keyof typeof BANNED;
  readonly place: number;
}

/** Running totals of what each of a plan's bans cost, added to in game order. */
export class BanTally {
  private readonly columns: readonly string[];
  private readonly groups = { seat: new Map<number, Group>(), entrant: new Map<number, Group>() };
  private readonly all: Group;

  constructor({ each }: Bans) {
    this.columns = [FREE_SCORE, ...range(each.length).map(lossColumn)];
    this.all = this.newGroup();
  }

  add({ columns, count }: Batch): void {
    const values = this.columns.map((name) => columns[name]);
    for (let row = 0; row < count; row++) {
      const own = (['seat', 'entrant'] as const).map((by) => this.groupOf({ by, place: columns[BANNED[by]][row] }));
      for (const group of [this.all, ...own]) {
        group.games++;
        for (let key = 0; key < values.length; key++) group.sums.add(key, values[key][row]);
      }
    }
  }

  /** Of the side's score with nothing banned. */
  free(among?: Among): Moments {
    return this.momentsAt(0, among);
  }

  /** Of the score that it lost under one of the bans. */
  loss(ban: number, among?: Among): Moments {
    return this.momentsAt(ban + 1, among);
  }

  private momentsAt(key: number, among: Among | undefined): Moments {
    const { sums, games } = among === undefined ? this.all : this.groupOf(among);
    return sums.total([key], games);
  }

  private groupOf({ by, place }: Among): Group {
    const group = this.groups[by].get(place) ?? this.newGroup();
    this.groups[by].set(place, group);
    return group;
  }

  private newGroup(): Group {
    return { games: 0, sums: new Sums(this.columns.length) };
  }
}

interface Group {
  games: number;
  readonly sums: Sums;
}
