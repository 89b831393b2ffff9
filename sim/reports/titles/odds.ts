import { range } from '../../api/dice.js';
import type { Entrant } from '../../plan/plan.js';
import { type Rate, rateOf } from '../../stats/intervals.js';
import { type Campaign, NOBODY } from './campaign.js';

/** The chance of holding a title at the end, out of the campaigns that the holder was in. */
export interface HolderOdds extends Rate {
  /** Out of all campaigns. With the vacancy's, the shares in a list add up to 1. */
  readonly share: number | null;
  /** The same chance after each round. Round 0 is the start. */
  readonly byRound: readonly Rate[];
}

export interface TitleOdds {
  /** Every member, or every team, or both, as the title is held. `member` is a place in the side; `null` for a team. */
  readonly holders: readonly (HolderOdds & {
    readonly name: string;
    readonly entrant: string;
    readonly member: number | null;
    readonly build: string;
    /** True of a side of one, and of a team that is all of its side. */
    readonly wholeSide: boolean;
  })[];
  /** Every entrant, in the plan's order. */
  readonly sides: readonly (HolderOdds & { readonly entrant: string; readonly against: boolean })[];
  /** That any of the `holders` with a build has it; `holders` is how many of them the field has. */
  readonly builds: readonly (HolderOdds & { readonly build: string; readonly holders: number })[];
  readonly vacant: HolderOdds;
  /** By round, how often whoever had the title then has it at the end. */
  readonly heldAtEnd: readonly Rate[];
}

/** Counts who holds what and when. A title has one holder a round, so each count is of independent campaigns. */
export class OddsCounter {
  campaigns = 0;
  /** By title, then at `claimant × (rounds + 1) + round`. */
  private readonly held: readonly Float64Array[];
  /** By title and round. */
  private readonly heldAtEnd: readonly Float64Array[];
  /** The campaigns that each entrant, and each build, was in. */
  private readonly entered: Float64Array;
  private readonly buildEntered: Float64Array;
  private readonly buildLastSeen: Float64Array;

  constructor(
    private readonly campaign: Campaign,
    private readonly entrants: readonly Entrant[],
  ) {
    const { titles, rounds, claimants, builds } = campaign;
    this.held = range(titles).map(() => new Float64Array(claimants.length * (rounds + 1)));
    this.heldAtEnd = range(titles).map(() => new Float64Array(rounds + 1));
    this.entered = new Float64Array(entrants.length);
    this.buildEntered = new Float64Array(builds.length);
    this.buildLastSeen = new Float64Array(builds.length);
  }

  count(): void {
    const { lineup, claimants, claimantsOfSide, holders, titles, rounds } = this.campaign;
    this.campaigns++;
    for (const entrant of lineup) {
      this.entered[entrant]++;
      for (const claimant of claimantsOfSide[entrant]) {
        const build = claimants[claimant].buildPlace;
        if (this.buildLastSeen[build] !== this.campaigns) this.buildEntered[build]++;
        this.buildLastSeen[build] = this.campaigns;
      }
    }
    for (let title = 0; title < titles; title++) {
      for (let round = 0; round <= rounds; round++) {
        const holder = holders[title][round];
        if (holder === NOBODY) continue;
        this.held[title][holder * (rounds + 1) + round]++;
        if (holder === holders[title][rounds]) this.heldAtEnd[title][round]++;
      }
    }
  }

  figures(title: number): TitleOdds {
    const { claimants, claimantsOfSide, builds, rounds } = this.campaign;
    const countsOf = (places: readonly number[]): number[] =>
      range(rounds + 1).map((round) =>
        places.reduce((sum, place) => sum + this.held[title][place * (rounds + 1) + round], 0),
      );
    const everyone = range(claimants.length);
    const isTeam = (place: number): boolean => claimants[place].member === null;
    const kinds = new Set(everyone.filter((place) => countsOf([place]).some(Boolean)).map(isTeam));
    const eligible = everyone.filter((place) => kinds.has(isTeam(place)));
    const filled = countsOf(everyone);
    const vacancies = filled.map((count) => this.campaigns - count);
    return {
      holders: eligible.map((place) => {
        const { name, entrant, member, members, build } = claimants[place];
        const wholeSide = members.length === this.entrants[entrant].members.length;
        const odds = this.oddsOf(countsOf([place]), this.entered[entrant]);
        return { name, entrant: this.entrants[entrant].label, member, build, wholeSide, ...odds };
      }),
      sides: this.entrants.map(({ label, against }, entrant) => {
        return { entrant: label, against, ...this.oddsOf(countsOf(claimantsOfSide[entrant]), this.entered[entrant]) };
      }),
      builds: builds.flatMap((build, buildPlace) => {
        const places = eligible.filter((place) => claimants[place].buildPlace === buildPlace);
        if (places.length === 0) return [];
        return [{ build, holders: places.length, ...this.oddsOf(countsOf(places), this.buildEntered[buildPlace]) }];
      }),
      vacant: this.oddsOf(vacancies, this.campaigns),
      heldAtEnd: filled.map((count, round) => rateOf(this.heldAtEnd[title][round], count)),
    };
  }

  private oddsOf(counts: readonly number[], entered: number): HolderOdds {
    const byRound = counts.map((count) => rateOf(count, entered));
    const end = byRound[byRound.length - 1];
    return { ...end, share: rateOf(end.count, this.campaigns).rate, byRound };
  }
}
