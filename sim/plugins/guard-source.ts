import { range } from '../api/dice.js';
import type { Shape } from './guard.js';
import { BEATS, OURS, RUNNING } from './heartbeat.js';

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
export function guardSource(shape: Shape, plainOptions: number, mark: number, ownGame: boolean): string {
  const [state, options] = [new ReadStep('field', ownGame), new ReadStep('option', ownGame)];
  state.visit(shape, 'state');
  if (plainOptions === Infinity) options.visit('irregular', 'options');
  const legal = plainOptions === Infinity ? 'options.includes(choice)' : options.visitOptions(plainOptions);
  return `const same = Object.is;
  const keyLists = ${JSON.stringify(state.keyLists)};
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
      pulse[${RUNNING}] = outer;
      return choice;
    } catch (error) {
      pulse[${RUNNING}] = outer;
      throw blame(bundle, error);
    }
    pulse[${RUNNING}] = outer;
    return thoroughly(state, options, me);
  };`;
}
