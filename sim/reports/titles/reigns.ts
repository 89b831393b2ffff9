import { range } from '../../api/dice.js';
import { type Interval, type Mean, meanOf, scoreInterval } from '../../stats/intervals.js';
import { type Estimate, Jackknife } from '../../stats/jackknife.js';
import { Sums } from '../counters.js';
import { type Campaign, NOBODY } from './campaign.js';

/** The chance that a reign lasts more than so many rounds. */
interface Survival extends Interval {
  readonly rounds: number;
  readonly rate: number;
  /** The reigns that were seen to enter that round, and those that ended in it. */
  readonly atRisk: number;
  readonly ended: number;
}

/** A reign's length runs from the round in which the title was won to that in which it was lost. */
interface Reigns {
  readonly count: number;
  /** Those still running at the end. They count for as long as they were seen (Kaplan–Meier), not as ended. */
  readonly running: number;
  /** From 1 round up to the longest that any reign was watched for. */
  readonly survival: readonly Survival[];
  /** With longer reigns counted as `survival.length` rounds, as nothing is known beyond that. */
  readonly mean: Mean;
  /** `null` if more than half last longer than that. */
  readonly median: number | null;
}

export interface TitleReigns {
  readonly reigns: Reigns;
  /** Per campaign: times that it went to someone other than its last holder, and rounds after which it was vacant. */
  readonly changes: Mean;
  readonly vacantRounds: Mean;
}

const [CHANGES, VACANT_ROUNDS] = [0, 1];
const atRiskKey = (age: number): number => 2 * age;
const endedKey = (age: number): number => 2 * age + 1;

/** Counts the reigns of one title. */
export class ReignCounter {
  private readonly ages: Jackknife;
  private readonly perCampaign = new Sums(2);
  private campaigns = 0;
  private begun = 0;
  private running = 0;

  constructor(
    private readonly campaign: Campaign,
    private readonly title: number,
  ) {
    this.ages = new Jackknife(atRiskKey(campaign.rounds + 1));
  }

  count(): void {
    const holders = this.campaign.holders[this.title];
    this.ages.begin(this.campaign.game);
    let last = holders[0];
    let since = 0;
    let changes = 0;
    let vacantRounds = 0;
    if (last !== NOBODY) this.begun++;
    for (let round = 1; round < holders.length; round++) {
      const before = holders[round - 1];
      const now = holders[round];
      if (before !== NOBODY) this.ages.add(atRiskKey(round - since));
      if (now === NOBODY) vacantRounds++;
      if (now === before) continue;
      if (before !== NOBODY) this.ages.add(endedKey(round - since));
      if (now === NOBODY) continue;
      this.begun++;
      if (last !== NOBODY && last !== now) changes++;
      last = now;
      since = round;
    }
    if (holders[holders.length - 1] !== NOBODY) this.running++;
    this.campaigns++;
    this.perCampaign.add(CHANGES, changes);
    this.perCampaign.add(VACANT_ROUNDS, vacantRounds);
  }

  figures(): TitleReigns {
    const meanPerCampaign = (key: number): Mean => meanOf(this.perCampaign.total([key], this.campaigns));
    return { reigns: this.reigns(), changes: meanPerCampaign(CHANGES), vacantRounds: meanPerCampaign(VACANT_ROUNDS) };
  }

  private reigns(): Reigns {
    const ages = range(this.campaign.rounds + 1).filter((age) => this.ages.total(atRiskKey(age)) > 0);
    const [mean, ...curve] = this.ages.estimate((total) => {
      let lasting = 1;
      let rounds = 0;
      const rates = ages.map((age) => {
        rounds += lasting;
        lasting *= 1 - total(endedKey(age)) / Math.max(1, total(atRiskKey(age)));
        return lasting;
      });
      return [ages.length === 0 ? NaN : rounds, ...rates];
    });
    const survival: Survival[] = [];
    for (const [place, age] of ages.entries()) {
      const point = this.survivalAt(age, curve[place]);
      // The last few reigns say little by ending, but the chance cannot be higher than it was a round before.
      survival.push(
        point.rate === 0 && place > 0 ? { ...point, high: Math.min(point.high, survival[place - 1].high) } : point,
      );
    }
    const median = survival.find(({ rate }) => rate <= 0.5)?.rounds ?? null;
    return { count: this.begun, running: this.running, survival, mean, median };
  }

  /** Wilson's interval, for as many independent reigns as would give the error seen. */
  private survivalAt(age: number, { mean, standardError }: Estimate): Survival {
    const [atRisk, ended] = [this.ages.total(atRiskKey(age)), this.ages.total(endedKey(age))];
    const rate = mean as number;
    const varied = standardError !== null && standardError > 1e-12 && rate > 0 && rate < 1;
    const count = varied ? (rate * (1 - rate)) / standardError ** 2 : Math.min(atRisk, this.campaigns);
    return { rounds: age, rate, ...scoreInterval({ count, sum: rate * count, squares: rate * count }), atRisk, ended };
  }
}
