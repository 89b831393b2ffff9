import type { AnyStrategy, Mind } from '../api/contract.js';
import { ForbiddenWrite, InputError, illegalChoice, messageOf, RunError } from '../base/errors.js';
import { PlainMind } from '../engine/seeded-table.js';
import { EnumeratingDice, MOST_PATHS } from './enumerating-dice.js';
import type { Decision } from './explorer.js';
import { withRoom } from './graph.js';
import { unsolvable } from './solvable.js';
import type { Weights } from './valuer.js';

const NO_DICE_YET: readonly number[] = [];

/** Asks a strategy what it would do at every decision, with its own dice falling every way. */
export class StrategyProbe {
  private found: Weights = new Float64Array(4096);
  /** Why its odds cannot be exact, once that is known. It is raised only if they are asked for. */
  private fault: Error | undefined;
  private readonly dice = new EnumeratingDice();
  private readonly minds: readonly Mind[] = [0, 1].map((seat) => new PlainMind(seat, this.dice));

  /** `bySeat` has the strategy of this name for each seat that has one. */
  constructor(
    private readonly name: string,
    private readonly bySeat: readonly (AnyStrategy | undefined)[],
  ) {
    if (bySeat.some((strategy) => strategy?.looksAhead)) this.refuse('it looks ahead');
  }

  get weights(): Weights {
    if (this.fault !== undefined) throw this.fault;
    return this.found;
  }

  ask(decision: Decision): void {
    const { firstArm, seat, options } = decision;
    const strategy = this.bySeat[seat];
    if (this.fault !== undefined || strategy === undefined) return;
    this.found = withRoom(this.found, firstArm + options.length);
    try {
      this.weigh(strategy, decision);
    } catch (error) {
      // The position is spoilt for every strategy, so this cannot wait until the odds are asked for.
      if (error instanceof Error && error.cause instanceof ForbiddenWrite) {
        throw unsolvable(`${this.name} failed: ${error.message}`);
      }
      if (error instanceof InputError) this.refuse('its own dice can fall too many ways');
      else this.fault = new RunError(`${this.name} failed: ${messageOf(error)}`);
    }
  }

  /** For the audit: two states with one key must get one answer. */
  compare(arm: number, twinArm: number): void {
    if (Math.abs((this.found[arm] ?? 0) - (this.found[twinArm] ?? 0)) > 1e-12) {
      this.refuse('it decides by more than the game\'s "key" holds');
    }
  }

  private weigh(strategy: AnyStrategy, { firstArm, seat, options, state }: Decision): void {
    let paths = 0;
    this.dice.begin(NO_DICE_YET);
    do {
      const choice = strategy.choose(state, options, this.minds[seat]);
      const option = options.indexOf(choice);
      if (option < 0) throw illegalChoice(seat, choice, options);
      this.found[firstArm + option] += this.dice.chance;
    } while (this.dice.advance() && ++paths < MOST_PATHS);
    if (paths === MOST_PATHS) this.refuse('its own dice can fall too many ways');
  }

  private refuse(cause: string): void {
    this.fault ??= new InputError(`${this.name} has no exact odds, as ${cause}; simulate it instead`);
  }
}
