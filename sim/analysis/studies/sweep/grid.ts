import type { AnyMode, BuildSpace } from '../../../engine/definition.js';
import { underRules } from '../../../engine/definition.js';
import { InputError } from '../../../engine/errors.js';
import { describePlay, makePlan } from '../../../plan/make-plan.js';
import type { Entrant, Plan, PlayRequest, RuleChange } from '../../../plan/plan.js';
import { definitionOf, findMode, type LoadedGame, loadGame, withOwnStrategies } from '../../../plan/registry.js';
import { resolveRules } from '../../../plan/rules.js';
import { parseSpec } from '../../../plan/spec.js';
import { splitStrategy } from '../../../plan/strategy-choice.js';
import { refusalOf, sameField } from '../edited.js';
import { baseName } from '../specs.js';
import { type Axis, axisOf, readVary, refuseOverlaps, withPayers } from './axes.js';
import { settingsText } from './curves.js';
import { firstAgainstRest, type Setting, withParameters, withStats, withSubject } from './subjects.js';

/** `values` has one for each axis. */
export interface PlannedCell {
  readonly values: readonly unknown[];
  readonly plan: Plan;
}

export interface SkippedCell {
  readonly values: readonly unknown[];
  readonly reason: string;
}

export interface Grid {
  readonly axes: readonly Axis[];
  /** The first axis changes slowest. */
  readonly cells: readonly PlannedCell[];
  readonly skipped: readonly SkippedCell[];
  /** Those of the request itself. */
  readonly ruleChanges: readonly RuleChange[];
}

const spaceOf = ({ builds }: AnyMode, rules: unknown): BuildSpace =>
  builds === undefined ? { stats: [] } : underRules(builds.space, rules);

/** A plan for every combination of values. Some combinations may be illegal, but every value must be of some use. */
export async function gridOf(given: PlayRequest, vary: readonly string[], pay: readonly string[]): Promise<Grid> {
  const written = readVary(vary);
  const game = await withStrategiesOf(given);
  const mode = findMode(game, given.mode);
  const { rules, changes } = resolveRules(game, given);
  const space = spaceOf(mode, rules);
  const found = written.map((each) => axisOf(each, { rules, space, role: mode }));
  refuseOverlaps(found, given.set ?? []);
  const axes = withPayers(found, pay, space);
  const combinations = axes.reduce<Setting[][]>(
    (rows, axis) => rows.flatMap((row) => axis.values.map((value) => [...row, { axis, value }])),
    [[]],
  );
  const legalCells = (entrant: Entrant): number =>
    combinations.filter((settings) => succeeds(() => withStats(entrant, settings, space))).length;
  const request = axes.every(({ kind }) => kind === 'rule') ? given : await withSubject(given, mode, space, legalCells);

  const cells: PlannedCell[] = [];
  const skipped: SkippedCell[] = [];
  for (const settings of combinations) {
    const values = settings.map(({ value }) => value);
    await planOf(request, settings).then(
      (plan) => cells.push({ values, plan: labelledAs(cells[0]?.plan, plan, request) }),
      (error: unknown) => skipped.push({ values, reason: refusalOf(error).replace(/^--set [^:]*: /, '') }),
    );
  }
  // A fault that every cell has may be the request's own, which is better told without a cell.
  if (cells.length === 0) await makePlan(request);
  refuseUselessValues(axes, cells, skipped);
  return { axes, cells, skipped, ruleChanges: changes };
}

async function withStrategiesOf({ game, strategies = [], entrants = [] }: PlayRequest): Promise<LoadedGame> {
  const named = entrants.flatMap((spec) => (/strategy\s*=/i.test(spec) && parseSpec(spec, spec).strategy) || []);
  return withOwnStrategies(await loadGame(game), [...strategies, ...named]);
}

function succeeds(work: () => unknown): boolean {
  try {
    work();
    return true;
  } catch (error) {
    refusalOf(error);
    return false;
  }
}

async function planOf(request: PlayRequest, settings: readonly Setting[]): Promise<Plan> {
  const rules = settings.filter(({ axis }) => axis.kind === 'rule');
  const set = rules.map(({ axis, value }) => `${axis.key}=${JSON.stringify(value)}`);
  const plan = await makePlan({ ...request, set: [...(request.set ?? []), ...set] });
  if (rules.length === settings.length) return plan;
  const game = await definitionOf(plan);
  const mode = findMode(game, plan.mode);
  const entrants = firstAgainstRest(plan).entrants.map((entrant) => {
    if (entrant.against) return entrant;
    const varied = withParameters(withStats(entrant, settings, spaceOf(mode, plan.rules)), settings, mode);
    // A label made of stats, or of a strategy's name, would no longer be true.
    const stale = entrant.build === '' || settings.some(({ axis }) => axis.kind === 'stat');
    const label =
      entrant.build === ''
        ? entrant.label.replace(entrant.strategy, () => splitStrategy(varied.strategy).name)
        : entrant.label;
    return { ...varied, label: stale && baseName(entrant) === undefined ? `${label} (varied)` : entrant.label };
  });
  return { ...plan, entrants, ...describePlay(game, { ...plan, entrants }) };
}

/** An entrant keeps one label, and so one curve, even if a rule such as the size of a team is part of it. */
function labelledAs(first: Plan | undefined, plan: Plan, request: PlayRequest): Plan {
  if (first === undefined || !sameField(request, first, plan)) return plan;
  return {
    ...plan,
    entrants: plan.entrants.map((entrant, place) => ({ ...entrant, label: first.entrants[place].label })),
  };
}

function refuseUselessValues(
  axes: readonly Axis[],
  cells: readonly PlannedCell[],
  skipped: readonly SkippedCell[],
): void {
  const useless = skipped.find(({ values }) =>
    values.some((value, place) => !cells.some((cell) => cell.values[place] === value)),
  );
  if (useless !== undefined)
    throw new InputError(`--vary: with ${settingsText(axes, useless.values)}, ${useless.reason}`);
}
