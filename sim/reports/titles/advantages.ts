import type { Entrant } from '../../plan/plan.js';
import { type Mean, type Rate, rateOf } from '../../stats/intervals.js';
import { Jackknife } from '../../stats/jackknife.js';
import { type Campaign, NOBODY } from './campaign.js';

/** How sides do when they start with a title and when they do not, and the difference. */
interface Contrast {
  readonly with: Mean;
  readonly without: Mean;
  readonly gain: Mean;
}

export interface HeadStart {
  /** How often the side that starts with the title has it at the end. */
  readonly sideHoldsAtEnd: Rate;
  /**
   * Each side is compared only with itself, so a strong side that often starts with the title does not inflate this.
   * `null` if no side was seen both ways.
   */
  readonly worth: { readonly title: Contrast; readonly score: Contrast } | null;
}

const [CAMPAIGNS, HOLDS, SCORE, START_FIELDS] = [0, 1, 2, 3];
const keyOf = (entrant: number, started: boolean, field: number): number =>
  (2 * entrant + +started) * START_FIELDS + field;

/** Counts what starting with one title leads to. */
export class HeadStartCounter {
  private readonly sums: Jackknife;
  private started = 0;
  private kept = 0;

  constructor(
    private readonly campaign: Campaign,
    private readonly title: number,
  ) {
    this.sums = new Jackknife(keyOf(campaign.claimantsOfSide.length, false, 0));
  }

  count(): void {
    const { campaign, sums } = this;
    const first = campaign.sideHolding(this.title, 0);
    const last = campaign.sideHolding(this.title, campaign.rounds);
    if (first !== NOBODY) this.started++;
    if (first !== NOBODY && first === last) this.kept++;
    sums.begin(campaign.game);
    for (let seat = 0; seat < campaign.lineup.length; seat++) {
      const entrant = campaign.lineup[seat];
      const key = keyOf(entrant, entrant === first, 0);
      sums.add(key + CAMPAIGNS);
      sums.add(key + HOLDS, +(entrant === last));
      sums.add(key + SCORE, campaign.scores[seat]);
    }
  }

  /** `null` if nobody ever starts with the title. */
  figures(): HeadStart | null {
    if (this.started === 0) return null;
    const [title, score] = [this.contrast(HOLDS), this.contrast(SCORE)];
    return {
      sideHoldsAtEnd: rateOf(this.kept, this.started),
      worth: title.gain.mean === null ? null : { title, score },
    };
  }

  /** The sides' own differences, averaged with Mantel–Haenszel weights. */
  private contrast(field: number): Contrast {
    const [started, other, gain] = this.sums.estimate((total) => {
      let [weights, withIt, without] = [0, 0, 0];
      for (let entrant = 0; entrant < this.campaign.claimantsOfSide.length; entrant++) {
        const [starts, others] = [total(keyOf(entrant, true, CAMPAIGNS)), total(keyOf(entrant, false, CAMPAIGNS))];
        if (starts === 0 || others === 0) continue;
        const weight = (starts * others) / (starts + others);
        weights += weight;
        withIt += (weight * total(keyOf(entrant, true, field))) / starts;
        without += (weight * total(keyOf(entrant, false, field))) / others;
      }
      return [withIt / weights, without / weights, (withIt - without) / weights];
    });
    return { with: started, without: other, gain };
  }
}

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
    this.claimantRows = claimants.map(({ entrant, members }) => {
      const memberBuilds = members.map((member) => entrants[entrant].memberBuilds[member]);
      return rowsOf(entrant, memberBuilds);
    });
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
