import { InputError } from '../../base/errors.js';
import { rulesFile } from '../../catalogue/rules-file.js';
import { impliedTargets, type Target } from '../../check/targets.js';
import { resolveField } from '../../plan/field.js';
import { readFurtherKeys } from '../../plan/further-keys.js';
import { describePlay } from '../../plan/make-plan.js';
import type { Plan } from '../../plan/plan.js';
import { findMode, type LoadedGame } from '../../plan/registry.js';
import { resolveRules } from '../../plan/rules.js';
import { Tally } from '../../reports/tally.js';
import { refusalOf } from '../plans.js';
import { type Session, whyGivenUp } from '../session.js';
import type { SeededRequest } from '../study.js';
import type { GameRange } from './evaluations.js';
import type { Point, Space } from './space.js';
import type { TargetSamples } from './target-samples.js';

/** A plan, with the targets as they apply to it. */
export interface Setup {
  readonly plan: Plan;
  readonly targets: readonly Target[];
}

/** Sets up and plays the games of any point in a space. */
export class RulesEvaluator {
  /** Why each point was passed over: the game refused it, or none of its games ended. */
  readonly refusals: string[] = [];
  private readonly game: LoadedGame;

  constructor(
    game: LoadedGame,
    private readonly request: SeededRequest,
    private readonly base: Plan,
    readonly space: Space,
    private readonly targetsOf: (plan: Plan) => Target[],
  ) {
    // The defaults are read once, and not for every point.
    this.game = { ...game, rules: { ...game.rules, defaults: resolveRules(game).rules as object } };
  }

  /** The point as values of `--set`. */
  settingsOf(point: Point): string[] {
    return this.space.changedKnobs(point).map((knob) => {
      const { key, values } = this.space.knobs[knob];
      return `${key}=${JSON.stringify(values[point[knob]])}`;
    });
  }

  /** All that differs from the game's defaults, so that the file needs no other. */
  overlayOf({ rules }: Plan): Promise<string> {
    return rulesFile({ game: this.request.game, rules: [rules as object] });
  }

  /** The field is chosen again, as `sim run` would choose it under these rules: a key may change the legal builds. */
  async setUp(point: Point): Promise<Setup> {
    const { game, base } = this;
    const mode = findMode(game, base.mode);
    const { rules, changes } = resolveRules(game, { rules: [base.rules as object], set: this.settingsOf(point) });
    const unread = await resolveField(game, mode, rules, this.request);
    if (unread.length < base.seats) throw new InputError(`these rules leave too few entrants for ${base.seats} seats`);
    const changed = { ...base, ...readFurtherKeys(mode, rules, unread, base.seats), rules, ruleChanges: changes };
    const plan = { ...changed, ...describePlay(game, changed) };
    return { plan, targets: this.targetsOf(plan) };
  }

  /** Gives the reason in place of a setup, if the game refuses the point. */
  trySetUp(point: Point): Promise<Setup | string> {
    return this.setUp(point).catch((error: unknown) => refusalOf(error).replace(/^--set \S+: /, ''));
  }

  async play(session: Session, stints: readonly GameRange[]): Promise<(TargetSamples[] | undefined)[]> {
    const results = await session.map(stints, async (stint) => {
      const setup = await this.trySetUp(stint.point);
      if (typeof setup === 'string') return setup;
      const readings = readingsOf(session, setup, stint);
      // The search starts from the rules in force, so it cannot pass over those.
      return this.space.changedKnobs(stint.point).length === 0 ? readings : readings.catch(whyGivenUp);
    });
    this.refusals.push(...results.filter((result) => typeof result === 'string'));
    return results.map((result) => (typeof result === 'string' ? undefined : result));
  }
}

export async function readingsOf(
  session: Session,
  { plan, targets }: Setup,
  { from, stops }: Omit<GameRange, 'point'>,
): Promise<TargetSamples[]> {
  const gauged = [...targets, ...impliedTargets(plan, targets)];
  const tally = new Tally(plan);
  const readings: TargetSamples[] = [];
  for (const to of stops) {
    for await (const batch of session.batches(plan, from + tally.games, to)) tally.add(batch);
    readings.push(gauged.map(({ min, max, margin, quantity }) => ({ min, max, margin, sample: quantity.read(tally) })));
  }
  return readings;
}
