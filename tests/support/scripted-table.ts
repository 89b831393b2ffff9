import type { Game, InnerGame, Member, Outcome, Seat, Side, Table } from '../../sim/api/contract.js';
import { checkSides } from '../../sim/api/dice.js';
import { illegalChoice, RunError } from '../../sim/base/errors.js';
import { FaceByFace } from '../../sim/engine/narrating-table.js';
import { DEFAULT_STEP_LIMIT, finishInnerGame } from '../../sim/engine/play.js';

/** Die faces and choices, in the order that the game asks for them. */
export type Script = readonly unknown[];

/** A table at which every face and every choice comes from a list. */
export class ScriptedTable<Action = unknown> extends FaceByFace implements Table<Action> {
  private used = 0;

  constructor(private readonly script: Script) {
    super();
  }

  get exhausted(): boolean {
    return this.used === this.script.length;
  }

  roll(sides: number): number {
    checkSides(sides);
    const face = this.take(`a d${sides}`);
    if (typeof face === 'number' && Number.isInteger(face) && face >= 1 && face <= sides) return face;
    throw new RunError(`script entry ${this.used} is ${JSON.stringify(face)}, but the game rolls a d${sides}`);
  }

  /** Options that are objects are matched by their contents. */
  choose<Option extends Action>(seat: Seat, options: readonly Option[]): Option {
    const choice = this.take(`a choice of seat ${seat}`);
    const position = options.findIndex((option) => JSON.stringify(option) === JSON.stringify(choice));
    if (position < 0) throw illegalChoice(seat, choice, options);
    return options[position];
  }

  chooseTogether<Option extends Action>(options: readonly (readonly Option[])[]): (Option | undefined)[] {
    return options.map((own, seat) => (own.length === 0 ? undefined : this.choose(seat, own)));
  }

  /** An inner game reads on in the same script. */
  play<State>(inner: InnerGame<State>): Outcome {
    return finishInnerGame(inner, this as Table<unknown>, DEFAULT_STEP_LIMIT);
  }

  assertExhausted(): void {
    if (!this.exhausted) throw new RunError(`the script has ${JSON.stringify(this.script.slice(this.used))} left over`);
  }

  private take(wanted: string): unknown {
    if (this.exhausted) throw new RunError(`the script ends where the game needs ${wanted}`);
    return this.script[this.used++];
  }
}

/** Steps a game until it ends or the script does. Running out inside a step, or entries left over, is an error. */
export function continueScript<M extends Member, State, Action>(
  game: Game<M, State, Action>,
  state: State,
  script: Script,
): Outcome | undefined {
  const table = new ScriptedTable<Action>(script);
  let outcome: Outcome | undefined;
  for (let steps = 0; outcome === undefined && !table.exhausted && steps < DEFAULT_STEP_LIMIT; steps++) {
    outcome = game.step(state, table);
  }
  table.assertExhausted();
  return outcome;
}

/** As `continueScript`, from the start of a game. */
export function playScript<M extends Member, State, Action>(
  game: Game<M, State, Action>,
  sides: readonly Side<M>[],
  script: Script,
): { state: State; outcome: Outcome | undefined } {
  const state = game.start(sides);
  return { state, outcome: continueScript(game, state, script) };
}
