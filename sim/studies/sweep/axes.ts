import type { AnyRole, BuildSpace } from '../../api/definition.js';
import { InputError } from '../../base/errors.js';
import { leaves, valueAt } from '../../base/key-paths.js';
import { withCommas } from '../../base/numbers.js';
import { unknown } from '../../base/suggestions.js';
import { strategiesOf } from '../../plan/registry.js';
import { parseSetting } from '../../plan/rules.js';
import { parseValues } from '../values.js';

const MOST_CELLS = 400;

/** One `--vary`. */
export interface Axis {
  /** A rules key, a stat, or a strategy and its parameter: `mcts.playouts`. */
  readonly key: string;
  readonly kind: 'rule' | 'stat' | 'parameter';
  readonly values: readonly unknown[];
  /** For a stat: the one that gives up each point that it gains. */
  readonly pay?: string;
}

type WrittenAxis = Pick<Axis, 'key' | 'values'>;

export function readVary(texts: readonly string[]): WrittenAxis[] {
  if (texts.length === 0) throw new InputError('say what to sweep with --vary KEY=VALUES, such as --vary KEY=1..5');
  if (texts.length > 2) throw new InputError(`--vary is given ${texts.length} times; a sweep has one key or two`);
  const axes = texts.map((text) => {
    const where = `--vary ${text}`;
    const [key, given] = text.split(/=(.*)/s).map((part) => part.trim());
    if (key === '' || given === undefined) throw new InputError(`${where}: write it as KEY=VALUES`);
    const values = parseValues(given, where);
    if (values.length < 2)
      throw new InputError(`${where}: a sweep needs at least two values, as in 1..5 or 2,4; for one, use --set`);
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
  readonly role: AnyRole;
}

/** A rules key comes before a stat of the same name, which is then `stat.NAME`; a parameter can be `strategy.…`. */
export function axisOf({ key, values }: WrittenAxis, { rules, space, role }: Keys): Axis {
  const path = key.split('.');
  if (valueAt(rules, path) !== undefined) return { key, kind: 'rule', values };
  const stat = statNamed(space, key.replace(/^stat\./, ''));
  if (stat !== undefined) return { key: stat, kind: 'stat', values };
  const parameters = Object.entries(strategiesOf(role)).flatMap(([name, { parameters: own = {} }]) =>
    Object.keys(own).map((parameter) => `${name}.${parameter}`),
  );
  const parameter = parameters.find((each) => each === key.replace(/^strategy\./, ''));
  if (parameter !== undefined) return { key: parameter, kind: 'parameter', values };
  // A map may take a key that it does not have yet. The game's schema will say.
  if (path.length > 1 && typeof valueAt(rules, path.slice(0, -1)) === 'object') return { key, kind: 'rule', values };
  const valid = [...space.stats.map((each) => each.key), ...parameters, ...leaves(rules).map(([name]) => name)];
  const meant = parameters.filter((each) => each.endsWith(`.${key}`));
  throw new InputError(
    `--vary: ${unknown('rules key, stat or strategy parameter', key, meant.length > 0 ? meant : valid)}`,
  );
}

function statNamed({ stats }: BuildSpace, name: string): string | undefined {
  return stats.find(({ key, short }) => [key, short].some((each) => each.toLowerCase() === name.toLowerCase()))?.key;
}

/** One `--pay` is for every stat that is varied; two go with the two in order. */
export function withPayers(axes: readonly Axis[], given: readonly string[], space: BuildSpace): Axis[] {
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
export function refuseOverlaps(axes: readonly Axis[], set: readonly string[]): void {
  const within = (inner: string, outer: string): boolean => `${inner}.`.startsWith(`${outer}.`);
  const [first, second] = axes;
  if (first.kind === second?.kind && (within(first.key, second.key) || within(second.key, first.key))) {
    throw new InputError(`--vary: ${first.key} is varied twice`);
  }
  for (const { name, path } of set.map((text) => parseSetting(text))) {
    const axis = axes.find(({ key, kind }) => kind === 'rule' && key === path.join('.'));
    if (axis !== undefined) throw new InputError(`${name} would have no effect, since ${axis.key} is varied`);
  }
}
