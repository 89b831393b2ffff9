// Keeps a designer's strategy from writing to the state or its options, at little cost to a decision.
import type { AnyStrategy } from '../api/contract.js';
import { range } from '../api/dice.js';
import { outOfLine } from '../api/out-of-line.js';
import { ForbiddenWrite, illegalChoice } from '../base/errors.js';
import { asPlugin, blame, isChangeable } from './blame.js';
import { BEATS, heartbeat, markOf, OURS, RUNNING } from './heartbeat.js';
import type { Bundle } from './plugin.js';

function contentsOf(holder: object): unknown[] {
  if (Array.isArray(holder)) return holder.slice();
  if (holder instanceof Map) return [...holder.keys(), ...holder.values()];
  return holder instanceof Set ? [...holder] : Object.values(holder);
}

/** Remembers everything that can be reached from some values, to tell later whether any of it has changed. */
export class Snapshot {
  private readonly contents = new Map<object, unknown[]>();

  add(value: unknown): this {
    if (!isChangeable(value) || this.contents.has(value)) return this;
    const contents = contentsOf(value);
    this.contents.set(value, contents);
    for (const item of contents) this.add(item);
    return this;
  }

  intact(): boolean {
    for (const [holder, before] of this.contents) {
      const now = Array.isArray(holder) ? holder : contentsOf(holder);
      if (now.length !== before.length) return false;
      for (let place = 0; place < now.length; place++) if (!Object.is(now[place], before[place])) return false;
    }
    return true;
  }
}

type Choose = AnyStrategy['choose'];

/** The first decisions get a full snapshot, and later ones ever more seldom. */
const FULL_CHECKS_AT_FIRST = 100;
const LONGEST_GAP = 100_003;
const MOST_PLAIN_OPTIONS = 12;

function wrote(part: string): never {
  throw new ForbiddenWrite(`the strategy wrote to ${part}, which it may only read`);
}

/**
 * A strategy's `choose` that fails if it picks no option, or leaves the state or the options other than it found them.
 * Copying or proxying the state would cost several times a whole decision. So the guard takes full snapshots only
 * while it learns the state's shape, and then writes itself a function for that shape.
 * Our games keep to their types. So unless `ownGame`, that function takes a text or number to stay one, and overlooks
 * an added key, which a game that never has it will never read.
 */
export function guard(bundle: Bundle, strategy: AnyStrategy, ownGame: boolean): Choose {
  let shape: Shape | undefined;
  let plainOptions = 0;
  let written: readonly [Shape, number] | undefined;
  let quickly: Choose;
  let fullChecks = 0;
  let untilFullCheck = 0;

  const withSnapshots: Choose = (state, options, me) => {
    learn(state, options);
    const [before, offered] = [new Snapshot().add(state), new Snapshot().add(options)];
    return asPlugin(bundle, () => {
      const choice = strategy.choose(state, options, me);
      if (!offered.intact()) wrote('its options');
      if (!before.intact()) wrote('the state');
      if (!options.includes(choice)) throw illegalChoice(me.seat, choice, options);
      return choice;
    });
  };
  const thoroughly = outOfLine(withSnapshots);

  function learn(state: unknown, options: readonly unknown[]): void {
    shape = shape === undefined ? shapeOf(state) : merged(shape, state);
    const plain = options.length <= MOST_PLAIN_OPTIONS && !options.some(isChangeable);
    plainOptions = plain ? Math.max(plainOptions, options.length) : Infinity;
    if (++fullChecks < FULL_CHECKS_AT_FIRST) return;
    untilFullCheck = Math.min((fullChecks - FULL_CHECKS_AT_FIRST) ** 3, LONGEST_GAP) | 0;
    if (written?.[0] === shape && written[1] === plainOptions) return;
    written = [shape, plainOptions];
    const source = guardSource(shape, plainOptions, markOf(bundle), ownGame);
    const scope = {
      bundle,
      strategy,
      thoroughly,
      heartbeat,
      blame,
      wrote,
      illegalChoice,
      isChangeable,
      hasKeys,
      Snapshot,
    };
    quickly = new Function(...Object.keys(scope), source)(...Object.values(scope));
  }

  return (state, options, me) => (--untilFullCheck > 0 ? quickly(state, options, me) : thoroughly(state, options, me));
}

/**
 * A text, number or flag; any other value that cannot change, such as `undefined`; a part that varies too much to spell
 * out; or an object or list with these keys.
 */
type Shape = 'plain' | 'fixed' | 'irregular' | { readonly list: boolean; readonly fields: ReadonlyMap<string, Shape> };

const MOST_FIELDS = 300;

const isOpaque = (value: object): boolean => value instanceof Map || value instanceof Set || ArrayBuffer.isView(value);

/** Whether an object has just these keys, in this order. */
function hasKeys(value: object, keys: readonly string[]): boolean {
  let place = 0;
  for (const key in value) if (key !== keys[place++]) return false;
  return place === keys.length && (place > 0 || !isOpaque(value));
}

function shapeOf(state: unknown): Shape {
  let room = MOST_FIELDS;
  const visit = (value: unknown, ancestors: readonly unknown[]): Shape => {
    if (!isChangeable(value)) return merged('plain', value);
    if (isOpaque(value) || ancestors.includes(value) || Object.keys(value).length > room) return 'irregular';
    const entries = Object.entries(value);
    room -= entries.length;
    const fields = new Map(entries.map(([key, field]) => [key, visit(field, [...ancestors, value])]));
    return { list: Array.isArray(value), fields };
  };
  return visit(state, []);
}

/** The shape itself if it fits the value, or else one that fits both. Parts only turn irregular, so it soon settles. */
function merged(shape: Shape, value: unknown): Shape {
  if (typeof shape === 'string') {
    if (isChangeable(value)) return 'irregular';
    return shape === 'plain' && (value === undefined || typeof value === 'object') ? 'fixed' : shape;
  }
  if (typeof value !== 'object' || value === null || isOpaque(value)) return 'irregular';
  const keys = [...shape.fields.keys()];
  const alike = Array.isArray(value) ? shape.list && value.length === keys.length : !shape.list && hasKeys(value, keys);
  if (!alike) return 'irregular';
  let changed: Map<string, Shape> | undefined;
  for (const [key, field] of shape.fields) {
    const both = merged(field, Reflect.get(value, key));
    if (both !== field) changed = new Map(changed ?? shape.fields).set(key, both);
  }
  return changed === undefined ? shape : { ...shape, fields: changed };
}

/** The game's keys appear in the source only as literals. */
const literal = (key: string): string => (/^(0|[1-9]\d{0,8})$/.test(key) ? key : JSON.stringify(key));

/** Statements that read some values into locals, and the condition that they are still the same. */
class ReadStep {
  readonly statements: string[] = [];
  readonly keyLists: string[][] = [];
  private readonly conditions: string[] = [];

  constructor(
    private readonly prefix: string,
    private readonly ownGame: boolean,
  ) {}

  get unchanged(): string {
    return this.conditions.join(' && ') || 'true';
  }

  /** `same` is `Object.is`: unlike `===`, V8 drops it altogether when it sees that nothing was written in between. */
  read(expression: string): string {
    const local = this.declare(expression);
    this.conditions.push(`same(${local}, ${expression})`);
    return local;
  }

  visit(shape: Shape, local: string): void {
    if (shape === 'irregular') this.conditions.push(`${this.declare(`new Snapshot().add(${local})`)}.intact()`);
    else if (typeof shape === 'string') {
      if (shape === 'fixed' || this.ownGame)
        this.misfitIf(`typeof ${local} !== 'string' && typeof ${local} === 'object' && isChangeable(${local})`);
    } else {
      if (this.ownGame) this.holdTo(shape, local);
      else this.misfitIf(`${local} === undefined || ${local} === null`);
      if (shape.list) this.misfitIf(`${this.read(`${local}.length`)} !== ${shape.fields.size}`);
      for (const [key, field] of shape.fields) this.visit(field, this.read(`${local}[${literal(key)}]`));
    }
  }

  /** For lists of up to `most` texts or numbers. Gives the condition that `choice` is one of them. */
  visitOptions(most: number): string {
    const length = this.read('options.length');
    this.misfitIf(`${length} === 0 || ${length} > ${most}`);
    const matches = range(most).map((place) => {
      // A short list's first option stands in for those it lacks, which needs no branch.
      const local = this.read(`options[${place} * (${length} > ${place})]`);
      this.visit(place === 0 ? 'fixed' : 'plain', local);
      return `choice === ${local}`;
    });
    return matches.join(' || ') || 'false';
  }

  private holdTo({ list, fields }: Exclude<Shape, string>, local: string): void {
    const fits = list
      ? `Array.isArray(${local})`
      : `typeof ${local} === 'object' && ${local} !== null && hasKeys(${local}, keyLists[${this.keyLists.push([...fields.keys()]) - 1}])`;
    this.misfitIf(`!(${fits})`);
    this.conditions.push(fits);
  }

  private declare(expression: string): string {
    const local = `${this.prefix}${this.statements.length}`;
    this.statements.push(`const ${local} = ${expression};`);
    return local;
  }

  private misfitIf(condition: string): void {
    this.statements.push(`if (${condition}) break fitting;`);
  }
}

/**
 * The source of `guard`'s quick path: read every field into a local, ask, and compare.
 * Once V8 inlines a strategy that writes nothing, it drops most of the comparisons. A `finally` would cost more.
 */
function guardSource(shape: Shape, plainOptions: number, mark: number, ownGame: boolean): string {
  const [state, options] = [new ReadStep('field', ownGame), new ReadStep('option', ownGame)];
  state.visit(shape, 'state');
  if (plainOptions === Infinity) options.visit('irregular', 'options');
  const legal = plainOptions === Infinity ? 'options.includes(choice)' : options.visitOptions(plainOptions);
  return `const same = Object.is;
  const keyLists = ${JSON.stringify(state.keyLists)};
  return function quickly(state, options, me) {
    const outer = heartbeat[${RUNNING}];
    if (outer === ${OURS}) heartbeat[${BEATS}]++;
    heartbeat[${RUNNING}] = ${mark};
    fitting: try {
      ${[...options.statements, ...state.statements].join('\n')}
      const choice = strategy.choose(state, options, me);
      if (!(${options.unchanged})) wrote('its options');
      if (!(${state.unchanged})) wrote('the state');
      if (!(${legal})) throw illegalChoice(me.seat, choice, options);
      heartbeat[${RUNNING}] = outer;
      return choice;
    } catch (error) {
      heartbeat[${RUNNING}] = outer;
      throw blame(bundle, error);
    }
    heartbeat[${RUNNING}] = outer;
    return thoroughly(state, options, me);
  };`;
}
