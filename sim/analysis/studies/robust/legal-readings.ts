import { pickOne } from '../../../engine/draw.js';
import { SeededDice } from '../../../engine/seeded-dice.js';
import { SAMPLE_STREAM } from '../../../engine/streams.js';
import type { Plan, PlayRequest, RuleChange } from '../../../plan/plan.js';
import { editedPlan, refusalOf, sameField } from '../edited.js';
import type { Reading } from './readings.js';

export interface PlannedReading extends Reading {
  readonly plan: Plan;
}

export interface SkippedReading extends Reading {
  readonly reason: string;
}

/** A mix leaves each part alone this often, in three. */
const LEFT_ALONE = 2;

/** Makes plans of readings, with the same entrants and dice as a request's own. */
export class ReadingPlanner {
  constructor(
    private readonly request: PlayRequest,
    private readonly given: Plan,
  ) {}

  /** Where a whole column cannot move, the cells that can do. */
  async plan(reading: Reading): Promise<PlannedReading | SkippedReading> {
    const whole = await this.attempt(reading.changes);
    if (typeof whole !== 'string') return { ...reading, plan: whole };
    const some =
      reading.changes.length > 1 ? await this.asManyAs(reading.changes.map((change) => [change])) : undefined;
    return some === undefined ? { ...reading, reason: whole } : { ...reading, ...some };
  }

  /** Readings that move many parts at once, each as one of `singles` does. They depend on the seed alone. */
  async mixes(singles: readonly Reading[], count: number): Promise<PlannedReading[]> {
    const parts = [...new Set(singles.map(({ part }) => part))].map((part) =>
      singles.filter((each) => each.part === part),
    );
    const mixes = new Map<string, PlannedReading>();
    for (let draw = 0; mixes.size < count && draw < 10 * count; draw++) {
      const dice = new SeededDice(this.given.seed, 1 + draw, SAMPLE_STREAM);
      const picks = parts.filter(() => dice.roll(3) > LEFT_ALONE).map((readings) => pickOne(dice, readings).changes);
      const mix = await this.asManyAs(picks);
      const mixed = picks.filter(([first]) => mix?.changes.includes(first)).length > 1;
      const id = JSON.stringify(mix?.changes);
      if (mix && mixed && !mixes.has(id)) mixes.set(id, { name: `mix ${mixes.size + 1}`, part: null, ...mix });
    }
    return [...mixes.values()];
  }

  /** Takes each group of changes that is legal along with those taken before it. */
  private async asManyAs(
    groups: readonly (readonly RuleChange[])[],
  ): Promise<{ changes: RuleChange[]; plan: Plan } | undefined> {
    const all = await this.attempt(groups.flat());
    if (typeof all !== 'string') return { changes: groups.flat(), plan: all };
    let taken: { changes: RuleChange[]; plan: Plan } | undefined;
    for (const group of groups) {
      const changes = [...(taken?.changes ?? []), ...group];
      const plan = await this.attempt(changes);
      if (typeof plan !== 'string') taken = { changes, plan };
    }
    return taken;
  }

  /** A plan, or why there can be none. */
  private async attempt(changes: readonly RuleChange[]): Promise<Plan | string> {
    const { request, given } = this;
    try {
      const plan = await editedPlan(request, given, { set: changes.map(({ key, to }) => `${key}=${to}`) });
      return sameField(request, given, plan) ? plan : 'it would change who plays';
    } catch (error) {
      return refusalOf(error)
        .replace(/^--set [^:]*: /, '')
        .replace(/; choose the field with .*/, '');
    }
  }
}
