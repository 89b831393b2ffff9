import type { Entrant } from '../../plan/plan.js';
import type { Mean } from '../../stats/intervals.js';
import { Jackknife } from '../../stats/jackknife.js';
import { type Campaign, NOBODY } from './campaign.js';

/** Titles per campaign entered. */
export interface Haul {
  /** The campaigns entered; for a build, once for each member who has it. */
  readonly entries: number;
  readonly heldAtEnd: Mean;
  /** Reigns begun after the start. */
  readonly won: Mean;
}

export interface Collectors {
  readonly sides: readonly (Haul & { readonly entrant: string; readonly against: boolean })[];
  /** Per member of the field, so that a common build is not flattered. A team's title counts for each in it. */
  readonly builds: readonly (Haul & { readonly build: string })[];
}

const [ENTRIES, HELD_AT_END, WON, FIELDS] = [0, 1, 2, 3];

/** Counts all titles together, in a row for each entrant and then one for each build. */
export class CollectorCounter {
  private readonly sums: Jackknife;
  /** The rows that each entrant's presence counts in, and each claimant's titles. */
  private readonly entrantRows: readonly (readonly number[])[];
  private readonly claimantRows: readonly (readonly number[])[];

  constructor(
    private readonly campaign: Campaign,
    private readonly entrants: readonly Entrant[],
  ) {
    const { claimants, builds } = campaign;
    const rowsOf = (entrant: number, memberBuilds: readonly string[]): number[] => [
      entrant,
      ...(entrants[entrant].against ? [] : memberBuilds).map((build) => entrants.length + builds.indexOf(build)),
    ];
    this.entrantRows = entrants.map(({ memberBuilds }, entrant) => rowsOf(entrant, memberBuilds));
    this.claimantRows = claimants.map(({ entrant, members }) =>
      rowsOf(
        entrant,
        members.map((member) => entrants[entrant].memberBuilds[member]),
      ),
    );
    this.sums = new Jackknife((entrants.length + builds.length) * FIELDS);
  }

  count(): void {
    const { game, lineup, holders, rounds } = this.campaign;
    this.sums.begin(game);
    for (const entrant of lineup) this.credit(this.entrantRows[entrant], ENTRIES);
    for (const byRound of holders) {
      for (let round = 1; round <= rounds; round++) {
        const holder = byRound[round];
        if (holder !== NOBODY && holder !== byRound[round - 1]) this.credit(this.claimantRows[holder], WON);
      }
      if (byRound[rounds] !== NOBODY) this.credit(this.claimantRows[byRound[rounds]], HELD_AT_END);
    }
  }

  figures(): Collectors {
    const { entrants, campaign } = this;
    const builds = campaign.builds.map((build, place) => ({ build, ...this.haulOf(entrants.length + place) }));
    return {
      sides: entrants.map(({ label, against }, row) => ({ entrant: label, against, ...this.haulOf(row) })),
      builds: builds.filter(({ entries }) => entries > 0),
    };
  }

  private credit(rows: readonly number[], field: number): void {
    for (const row of rows) this.sums.add(row * FIELDS + field);
  }

  private haulOf(row: number): Haul {
    const at = row * FIELDS;
    const [heldAtEnd, won] = this.sums.estimate((total) =>
      [HELD_AT_END, WON].map((field) => total(at + field) / total(at + ENTRIES)),
    );
    return { entries: this.sums.total(at + ENTRIES), heldAtEnd, won };
  }
}
