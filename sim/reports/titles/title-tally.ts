import type { TitlesDescription } from '../../plan/description.js';
import type { Plan } from '../../plan/plan.js';
import type { Batch } from '../../results/columns.js';
import { CollectorCounter, type Collectors, type HeadStart, HeadStartCounter } from './advantages.js';
import { Campaign } from './campaign.js';
import { OddsCounter, type TitleOdds } from './odds.js';
import { ReignCounter, type TitleReigns } from './reigns.js';

export interface TitleFigures extends TitleOdds, TitleReigns {
  readonly name: string;
  /** `null` if it always starts vacant. */
  readonly start: HeadStart | null;
}

/** The `titles` part of a report. Every interval is 95%, and takes the campaign as the independent unit. */
export interface TitlesFigures extends Omit<TitlesDescription, 'names'> {
  /** The finished campaigns, which are all that these figures count. */
  readonly campaigns: number;
  readonly titles: readonly TitleFigures[];
  readonly collectors: Collectors;
}

/** Running totals over a plan's title columns. */
export class TitleTally {
  private readonly campaign: Campaign;
  private readonly odds: OddsCounter;
  private readonly collectors: CollectorCounter;
  /** By title. */
  private readonly reigns: readonly ReignCounter[];
  private readonly headStarts: readonly HeadStartCounter[];

  constructor(
    plan: Plan,
    private readonly description: TitlesDescription,
  ) {
    this.campaign = new Campaign(plan, description);
    this.odds = new OddsCounter(this.campaign, plan.entrants);
    this.collectors = new CollectorCounter(this.campaign, plan.entrants);
    this.reigns = description.names.map((_, title) => new ReignCounter(this.campaign, title));
    this.headStarts = description.names.map((_, title) => new HeadStartCounter(this.campaign, title));
  }

  add(batch: Batch): void {
    const counters = [this.odds, this.collectors, ...this.reigns, ...this.headStarts];
    this.campaign.forEachIn(batch, () => {
      for (const counter of counters) counter.count();
    });
  }

  figures(): TitlesFigures {
    const { names, ...rounds } = this.description;
    const titles = names.map((name, title) => ({
      name,
      ...this.odds.figures(title),
      ...this.reigns[title].figures(),
      start: this.headStarts[title].figures(),
    }));
    return { campaigns: this.odds.campaigns, ...rounds, titles, collectors: this.collectors.figures() };
  }
}
