import { type Mean, type Rate, rateOf } from '../../stats/intervals.js';
import { Jackknife } from '../../stats/jackknife.js';
import { type Campaign, NOBODY } from './campaign.js';

/** How sides do when they start with a title and when they do not, and the difference. */
export interface Contrast {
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

const [CAMPAIGNS, HOLDS, SCORE, FIELDS] = [0, 1, 2, 3];
const keyOf = (entrant: number, started: boolean, field: number): number => (2 * entrant + +started) * FIELDS + field;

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
