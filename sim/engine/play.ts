// The loops that step a game, or a game within a campaign, to its end.
import type { AnyGame, Game, InnerGame, Member, Outcome, Seat, Table } from '../api/contract.js';
import { outOfLine } from '../api/out-of-line.js';
import type { HotCode } from './hot-code.js';

export const DEFAULT_STEP_LIMIT = 10_000;

/** Leaves a campaign whose inner game passed the step limit. The whole campaign is then unfinished. */
export class UnfinishedInnerGame extends Error {}

export function finishInnerGame<State>(
  { game, state }: InnerGame<State>,
  table: Table<unknown>,
  stepLimit: number,
): Outcome {
  for (let steps = 0; steps < stepLimit; steps++) {
    const outcome = game.step(state, table);
    if (outcome !== undefined) return outcome;
  }
  throw new UnfinishedInnerGame('an inner game passed the step limit');
}

/** No outcome means unfinished, which scores 0. */
export function scoreIn(outcome: Outcome | undefined, seat: Seat): number {
  if (outcome === undefined || !outcome.top.includes(seat)) return 0;
  return outcome.drawn ? 1 / outcome.top.length : 1;
}

/** A game with some parts replaced. It is a plain object, so that V8 sees one shape however many plans it plays. */
export function changedGame(game: AnyGame, parts: Pick<AnyGame, 'start' | 'step' | 'comeback'>): AnyGame {
  const { seatsAlike, chart, actions, measures, seatMeasures, length, scoreLine, comeback, titles } = game;
  const [copy, key, optionName] = [game.copy?.bind(game), game.key?.bind(game), game.optionName?.bind(game)];
  const shown = { boardToShow: game.boardToShow?.bind(game), promptToShow: game.promptToShow?.bind(game) };
  const followed = { series: game.series, seatSeries: game.seatSeries, clock: game.clock };
  const secrets = { view: game.view, redeal: game.redeal, piles: game.piles };
  const kept = { copy, key, seatsAlike, chart, actions, measures, seatMeasures, length, scoreLine, comeback, titles };
  return { ...kept, ...followed, ...secrets, ...shown, optionName, hints: game.hints, ...parts } satisfies Record<
    keyof AnyGame,
    unknown
  >;
}

export type AfterStep = (state: unknown, outcome: Outcome | undefined) => void;

export type GameLoop<State> = (state: State, afterStep?: AfterStep) => Outcome | undefined;

type Stepping<State, Action> = Pick<Game<Member, State, Action>, 'step'>;
type GoesOn = (steps: number) => boolean;

const never: GoesOn = () => false;

/** Makes a function that steps a game to its end. No outcome means that it passed the step limit and is unfinished. */
export function gameLoop<State, Action>(
  game: Stepping<State, Action>,
  table: Table<Action>,
  stepLimit: number,
  hot?: HotCode,
): GameLoop<State> {
  const loop = outOfLine((hot?.of(loopFor) ?? loopFor)(game, table));
  const watch = outOfLine((state: State, afterStep: AfterStep): Outcome | undefined => {
    const outcome = loop(state, 0, (steps) => {
      afterStep(state, undefined);
      return steps < stepLimit;
    });
    if (outcome !== undefined) afterStep(state, outcome);
    return outcome;
  });
  return (state, afterStep) => {
    try {
      return afterStep === undefined ? loop(state, stepLimit, never) : watch(state, afterStep);
    } catch (error) {
      if (error instanceof UnfinishedInnerGame) return undefined;
      throw error;
    }
  };
}

/**
 * After `unasked` steps it asks whether to go on. So watched games share the loop at no cost to the rest: with a second
 * loop, or a larger one, V8 would compile `step` twice.
 */
function loopFor<State, Action>(
  game: Stepping<State, Action>,
  table: Table<Action>,
): (state: State, unasked: number, goesOn: GoesOn) => Outcome | undefined {
  return (state, unasked, goesOn) => {
    let steps = 0;
    do {
      const outcome = game.step(state, table);
      if (outcome !== undefined) return outcome;
    } while (++steps < unasked || goesOn(steps));
    return undefined;
  };
}
