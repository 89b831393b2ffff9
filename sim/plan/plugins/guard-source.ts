import { range } from '../../engine/draw.js';
import { BEATS, OURS, RUNNING } from './pulse.js';
import type { Shape } from './shape.js';

/** The game's keys appear in the source only as literals. */
const literal = (key: string): string => (/^(0|[1-9]\d{0,8})$/.test(key) ? key : JSON.stringify(key));

/** Statements that read some values into locals, and the condition that they are still the same. */
class Reading {
  readonly statements: string[] = [];
  readonly keyLists: string[][] = [];
  private readonly conditions: string[] = [];

  constructor(
    private readonly prefix: string,
    private readonly keysVary: boolean,
  ) {}

  get unchanged(): string {
    return this.conditions.join(' && ') || 'true';
  }

  read(expression: string, mayBeNaN = false): string {
    const local = this.declare(expression);
    this.conditions.push(mayBeNaN ? `Object.is(${local}, ${expression})` : `${local} === ${expression}`);
    return local;
  }

  visit(shape: Shape, local: string): void {
    if (shape === 'irregular') this.conditions.push(`${this.declare(`new Snapshot().add(${local})`)}.intact()`);
    else if (shape === 'fixed')
      this.misfitIf(`typeof ${local} === 'object' ? isChangeable(${local}) : ${local} !== ${local}`);
    else {
      this.misfitIf(`typeof ${local} !== 'object' || ${local} === null`);
      if (this.keysVary) this.holdTo(shape, local);
      if (shape.list) this.misfitIf(`${this.read(`${local}.length`)} !== ${shape.fields.size}`);
      for (const [key, field] of shape.fields)
        this.visit(field, this.read(`${local}[${literal(key)}]`, field === 'irregular'));
    }
  }

  /** For lists of up to `most` texts or numbers. Gives the condition that `choice` is one of them. */
  visitOptions(most: number): string {
    const length = this.read('options.length');
    this.misfitIf(`${length} > ${most}`);
    const matches = range(most).map((place) => {
      const local = this.declare(`${length} > ${place} ? options[${place}] : 0`);
      this.visit('fixed', local);
      this.conditions.push(`(${length} <= ${place} || ${local} === options[${place}])`);
      return `(${length} > ${place} && choice === options[${place}])`;
    });
    return matches.join(' || ') || 'false';
  }

  private holdTo({ list, fields }: Exclude<Shape, string>, local: string): void {
    const fits = list
      ? `Array.isArray(${local})`
      : `hasKeys(${local}, keyLists[${this.keyLists.push([...fields.keys()]) - 1}])`;
    this.misfitIf(`!${fits}`);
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
 * Once V8 inlines a strategy that writes nothing, it drops most of the comparisons.
 */
export function guardSource(shape: Shape, plainOptions: number, mark: number, keysVary: boolean): string {
  const [state, options] = [new Reading('field', keysVary), new Reading('option', false)];
  state.visit(shape, 'state');
  if (plainOptions === Infinity) options.visit('irregular', 'options');
  const legal = plainOptions === Infinity ? 'options.includes(choice)' : options.visitOptions(plainOptions);
  return `const keyLists = ${JSON.stringify(state.keyLists)};
  return function quickly(state, options, me) {
    const outer = pulse[${RUNNING}];
    if (outer === ${OURS}) pulse[${BEATS}]++;
    pulse[${RUNNING}] = ${mark};
    fitting: try {
      ${[...options.statements, ...state.statements].join('\n')}
      const choice = strategy.choose(state, options, me);
      if (!(${options.unchanged})) wrote('its options');
      if (!(${state.unchanged})) wrote('the state');
      if (!(${legal})) throw illegalChoice(me.seat, choice, options);
      return choice;
    } catch (error) {
      throw blame(bundle, error);
    } finally {
      pulse[${RUNNING}] = outer;
    }
    return thoroughly(state, options, me);
  };`;
}
