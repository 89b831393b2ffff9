// From each `--vary` to a plan for every combination of values.

import type { AnyMode, BuildSpace } from '../../api/definition.js';
import { InputError, orRefusal, refusalOf, refuse } from '../../base/errors.js';
import { knownPath, leaves, pathOf, valueAt } from '../../base/key-paths.js';
import { withCommas } from '../../base/numbers.js';
import { unknown } from '../../base/suggestions.js';
import { together } from '../../base/words.js';
import { SAMPLE_STREAM, SeededDice } from '../../engine/seeded-dice.js';
import { buildLabel, checkBuild, sampleBuilds, spaceOf } from '../../plan/builds.js';
import { countRange, describeCount } from '../../plan/casting.js';
import { baseName } from '../../plan/guesswork.js';
import { describePlay, makePlan } from '../../plan/make-plan.js';
import type { Entrant, Plan, PlayRequest, RuleChange } from '../../plan/plan.js';
import {
  defaultStrategyOf,
  definitionOf,
  findMode,
  type LoadedGame,
  loadGame,
  type NamedMode,
  withOwnStrategies,
} from '../../plan/registry.js';
import { parseSetting, resolveRules } from '../../plan/rules.js';
import { parseSpec } from '../../plan/spec.js';
import { splitStrategy } from '../../plan/strategy-choice.js';
import { ONLY_MODE } from '../../plugins/plugin.js';
import { areIdentical } from '../../reports/findings/choices.js';
import { specOf } from '../../runs/run-again.js';
import { parameterKeysOf, splitParameterKey, withoutPrefix, withParameter } from '../parameters.js';
import { sameField } from '../plans.js';
import { parseValues } from '../values.js';
import { type Axis, type SkippedCell, settingsText } from './result.js';

/** `values` has one for each axis. */
interface PlannedCell {
  readonly values: readonly unknown[];
  readonly plan: Plan;
}

interface SweepGrid {
  readonly axes: readonly Axis[];
  /** The first axis changes slowest. */
  readonly cells: readonly PlannedCell[];
  readonly skipped: readonly SkippedCell[];
  /** Those of the request itself. */
  readonly ruleChanges: readonly RuleChange[];
  readonly warnings: readonly string[];
}

/** A plan for every combination of values. Some combinations may be illegal, but every value must be of some use. */
export async function gridOf(given: PlayRequest, vary: readonly string[], pay: readonly string[]): Promise<SweepGrid> {
  const written = readVary(vary);
  const game = await withStrategiesOf(given);
  const mode = findMode(game, given.mode);
  const { rules, changes } = resolveRules(game, given);
  const space = spaceOf(mode, rules);
  const found = written.map((each) => axisOf(each, { rules, space, mode }));
  refuseOverlaps(found, given.set ?? [], rules);
  refuseWrongCounts(found, given, mode);
  const axes = withPayers(found, pay, space);
  const combinations = axes.reduce<AxisValue[][]>(
    (rows, axis) => rows.flatMap((row) => axis.values.map((value) => [...row, { axis, value }])),
    [[]],
  );
  const legalCells = (entrant: Entrant): number =>
    combinations.filter((settings) => !(orRefusal(() => withStats(entrant, settings, space)) instanceof InputError))
      .length;
  // A subject needs opponents enough for the largest table.
  const counts = axes.find(({ kind }) => kind === 'seats')?.values as number[] | undefined;
  const largest = counts === undefined ? given : { ...given, seats: Math.max(...counts) };
  const request = axes.some(isOfEntrant) ? await withSubject(largest, mode, space, legalCells) : largest;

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
  const grid = { axes, cells, skipped, ruleChanges: changes, warnings: shadowWarnings(axes, mode) };
  refuseUselessValues(grid);
  return grid;
}

const isOfEntrant = ({ kind }: Axis): boolean => kind === 'stat' || kind === 'parameter';

/** The number of players, and its name where a rules key or a stat has the first. */
const [SEATS, GAME_SEATS] = ['seats', 'game.seats'];

function refuseWrongCounts(axes: readonly Axis[], { seats }: PlayRequest, mode: NamedMode): void {
  const axis = axes.find(({ kind }) => kind === 'seats');
  if (axis === undefined) return;
  if (seats !== undefined) throw new InputError(`--seats ${seats} would have no effect, since ${axis.key} is varied`);
  const allowed = countRange(mode.seats ?? 2);
  const isAllowed = (count: unknown): boolean =>
    Number.isInteger(count) && Number(count) >= allowed.min && Number(count) <= allowed.max;
  const wrong = axis.values.findIndex((count) => !isAllowed(count));
  if (wrong < 0) return;
  const subject = mode.name === ONLY_MODE ? 'this game' : mode.name;
  refuse(
    `--vary ${axis.key}`,
    `${subject} is for ${describeCount(allowed)} sides, not ${JSON.stringify(axis.values[wrong])}`,
  );
}

function shadowWarnings(axes: readonly Axis[], mode: AnyMode): string[] {
  const { min, max } = countRange(mode.seats ?? 2);
  const shadow = axes.find(({ key, kind }) => key === SEATS && kind !== 'seats');
  if (shadow === undefined || min === max || axes.some(({ kind }) => kind === 'seats')) return [];
  const own = shadow.kind === 'rule' ? 'rules key' : 'stat';
  return [`This varies the game's ${own} called ${SEATS}. For the number of players, vary ${GAME_SEATS}.`];
}

async function withStrategiesOf({ game, strategies = [], entrants = [] }: PlayRequest): Promise<LoadedGame> {
  const named = entrants.flatMap((spec) => (/strategy\s*=/i.test(spec) && parseSpec(spec, spec).strategy) || []);
  return withOwnStrategies(await loadGame(game), [...strategies, ...named]);
}

async function planOf(request: PlayRequest, settings: readonly AxisValue[]): Promise<Plan> {
  const rules = settings.filter(({ axis }) => axis.kind === 'rule');
  const set = rules.map(({ axis, value }) => `${axis.key}=${JSON.stringify(value)}`);
  const seats = (settings.find(({ axis }) => axis.kind === 'seats')?.value as number | undefined) ?? request.seats;
  const plan = await makePlan({ ...request, seats, set: [...(request.set ?? []), ...set] });
  if (!settings.some(({ axis }) => isOfEntrant(axis))) return plan;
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
  const entrants = plan.entrants.map((entrant, place) => ({ ...entrant, label: first.entrants[place].label }));
  return { ...plan, entrants };
}

function refuseUselessValues({ axes, cells, skipped }: SweepGrid): void {
  const useless = skipped.find(({ values }) =>
    values.some((value, place) => !cells.some((cell) => cell.values[place] === value)),
  );
  if (useless !== undefined)
    throw new InputError(`--vary: with ${settingsText(axes, useless.values)}, ${useless.reason}`);
}

const BUILDS_TRIED = 100;

/** The value that an axis has in one cell. */
interface AxisValue {
  readonly axis: Axis;
  readonly value: unknown;
}

/** A member of a default field is on the game's roster, or else is only a build. */
function specOfUsual(entrant: Entrant): string {
  const name = baseName(entrant);
  return specOf({ members: name === undefined ? entrant.members : [] }, name);
}

/** For where nobody in the default field can take every value. They are the same whatever the seed. */
function someBuilds(like: Entrant, space: BuildSpace): Entrant[] {
  const budget = space.budget && { ...space.budget, spendAll: true };
  const builds = sampleBuilds({ ...space, budget, traits: [] }, BUILDS_TRIED, new SeededDice(0, 0, SAMPLE_STREAM));
  return builds.map((build) => ({ ...like, label: '', build: '', members: [{ name: '', ...build }] }));
}

/**
 * Stats and strategies belong to entrants, so a sweep of them needs someone to vary, and others who stay as they are.
 * Whoever is not given comes from the default field. `merit` picks the one to vary.
 */
async function withSubject(
  request: PlayRequest,
  mode: AnyMode,
  space: BuildSpace,
  merit: (entrant: Entrant) => number,
): Promise<PlayRequest> {
  const { entrants = [], against = [], roster, sample } = request;
  const opposed = against.length > 0 || mode.opponents !== undefined;
  if (roster !== undefined || sample !== undefined || entrants.length > (opposed ? 0 : 1)) return request;
  const usual = await makePlan({ ...request, entrants: [], strategies: [] });
  const field = usual.entrants.filter((entrant) => !entrant.against);
  const [subject] = [...field, ...someBuilds(field[0], space)].sort((a, b) => merit(b) - merit(a));
  const opponents = areIdentical(field) ? field.slice(0, usual.seats - 1) : field;
  const opponentOf = (entrant: Entrant): string => specOfUsual(entrant) || specOf(entrant);
  return {
    ...request,
    entrants: entrants.length > 0 ? entrants : [specOfUsual(subject)].filter(Boolean),
    against: opposed || usual.seats === 1 ? against : opponents.map(opponentOf),
  };
}

/** Where the entrants would meet each other, the first is the one to vary, and it plays against the rest. */
function firstAgainstRest(plan: Plan): Plan {
  if (plan.seats === 1 || plan.entrants.some(({ against }) => against)) return plan;
  return { ...plan, entrants: plan.entrants.map((entrant, place) => ({ ...entrant, against: place > 0 })) };
}

/** Every member takes the values, and pays for them himself. */
function withStats(entrant: Entrant, settings: readonly AxisValue[], space: BuildSpace): Entrant {
  const stats = settings.filter(({ axis }) => axis.kind === 'stat');
  if (stats.length === 0) return entrant;
  const members = entrant.members.map(({ name, ...build }) => {
    const fields: Record<string, unknown> = { ...build };
    for (const { axis, value } of stats) {
      if (!Number.isInteger(value)) throw new InputError(`${axis.key} must be a whole number`);
      if (axis.pay) fields[axis.pay] = Number(fields[axis.pay]) + Number(fields[axis.key]) - Number(value);
      fields[axis.key] = value;
    }
    return { name, ...checkBuild(space, Object.entries(fields), [], entrant.label) };
  });
  const memberBuilds = members.map((member) => buildLabel(space, member));
  return { ...entrant, members, memberBuilds, build: together(memberBuilds) };
}

/** An entrant with the default strategy takes up the one that is varied. */
function withParameters(entrant: Entrant, settings: readonly AxisValue[], mode: AnyMode): Entrant {
  let { strategy } = entrant;
  let replaceable = strategy === defaultStrategyOf(mode);
  for (const { axis, value } of settings.filter((setting) => setting.axis.kind === 'parameter')) {
    const { name } = splitParameterKey(axis.key);
    if (splitStrategy(strategy).name !== name && !replaceable)
      throw new InputError(`${entrant.label} plays ${strategy}, not ${name}`);
    strategy = withParameter(mode, strategy, axis.key, value);
    replaceable = false;
  }
  return { ...entrant, strategy };
}

const MOST_CELLS = 400;

type WrittenAxis = Pick<Axis, 'key' | 'values'>;

function readVary(texts: readonly string[]): WrittenAxis[] {
  if (texts.length === 0) throw new InputError('say what to sweep with --vary KEY=VALUES, such as --vary KEY=1..5');
  if (texts.length > 2) throw new InputError(`--vary is given ${texts.length} times; a sweep has one key or two`);
  const axes = texts.map((text) => {
    const where = `--vary ${text}`;
    const [key, given] = text.split(/=(.*)/s).map((part) => part.trim());
    if (key === '' || given === undefined) refuse(where, 'write it as KEY=VALUES');
    const values = parseValues(given, where);
    if (values.length < 2) refuse(where, 'a sweep needs at least two values, as in 1..5 or 2,4; for one, use --set');
    return { key, values };
  });
  const cells = axes.reduce((count, { values }) => count * values.length, 1);
  if (cells > MOST_CELLS) {
    throw new InputError(
      `--vary: ${withCommas(cells)} cells are too many; the most is ${MOST_CELLS}. Try a step: 0..100:10`,
    );
  }
  return axes;
}

/** What can be varied. */
interface Keys {
  readonly rules: unknown;
  readonly space: BuildSpace;
  readonly mode: AnyMode;
}

/** A rules key comes before a stat of the same name, which is then `stat.NAME`; a parameter can be `strategy.…`. */
function axisOf({ key, values }: WrittenAxis, { rules, space, mode }: Keys): Axis {
  const path = pathOf(rules, key);
  if (valueAt(rules, path) !== undefined) return { key, kind: 'rule', values };
  const stat = statNamed(space, key.replace(/^stat\./, ''));
  if (stat !== undefined) return { key: stat, kind: 'stat', values };
  if (key === SEATS || key === GAME_SEATS) return { key, kind: 'seats', values };
  const parameters = parameterKeysOf(mode);
  const parameter = parameters.find((each) => each === withoutPrefix(key));
  if (parameter !== undefined) return { key: parameter, kind: 'parameter', values };
  // A map may take a key that it does not have yet. The game's schema will say.
  if (path.length > 1 && typeof valueAt(rules, path.slice(0, -1)) === 'object') return { key, kind: 'rule', values };
  const valid = [...space.stats.map((each) => each.key), ...parameters, ...leaves(rules).map(([name]) => name)];
  const { min, max } = countRange(mode.seats ?? 2);
  if (min < max) valid.push(SEATS);
  const meant = parameters.filter((each) => each.endsWith(`.${key}`));
  throw new InputError(
    `--vary: ${unknown('rules key, stat or strategy parameter', key, meant.length > 0 ? meant : valid)}`,
  );
}

function statNamed({ stats }: BuildSpace, name: string): string | undefined {
  return stats.find(({ key, short }) => [key, short].some((each) => each.toLowerCase() === name.toLowerCase()))?.key;
}

/** One `--pay` is for every stat that is varied; two go with the two in order. */
function withPayers(axes: readonly Axis[], given: readonly string[], space: BuildSpace): Axis[] {
  const varied = axes.filter(({ kind }) => kind === 'stat');
  const others = space.stats.map(({ key }) => key).filter((key) => !varied.some((axis) => axis.key === key));
  if (given.length > varied.length) throw new InputError('--pay is for a sweep of a stat, once for each stat');
  if (given.length === 0 && varied.length > 0 && space.budget?.spendAll) {
    const choices = others.length === 0 ? ', so vary only one of them' : `; name it with --pay: ${others.join(', ')}`;
    throw new InputError(`stats add up to ${space.budget.points}, and another must pay for ${varied[0].key}${choices}`);
  }
  const payers = given.map((name) => {
    const stat = statNamed(space, name);
    if (stat === undefined) throw new InputError(`--pay: ${unknown('stat', name, others)}`);
    if (!others.includes(stat)) throw new InputError(`--pay ${name}: a stat that is varied cannot pay`);
    return stat;
  });
  return axes.map((axis) =>
    axis.kind === 'stat' ? { ...axis, pay: payers[varied.indexOf(axis)] ?? payers[0] } : axis,
  );
}

/** Refuses a key that would override, or be overridden by, another. */
function refuseOverlaps(axes: readonly Axis[], set: readonly string[], rules: unknown): void {
  const within = (inner: string, outer: string): boolean => `${inner}.`.startsWith(`${outer}.`);
  const [first, second] = axes;
  if (
    first.kind === second?.kind &&
    (first.kind === 'seats' || within(first.key, second.key) || within(second.key, first.key))
  ) {
    throw new InputError(`--vary: ${first.key} is varied twice`);
  }
  for (const { name, path } of set.map((text) => parseSetting(text, '--set', (key) => knownPath(rules, key)))) {
    const axis = axes.find(({ key, kind }) => kind === 'rule' && key === path.join('.'));
    if (axis !== undefined) throw new InputError(`${name} would have no effect, since ${axis.key} is varied`);
  }
}
