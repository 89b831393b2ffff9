// The loops that step a game, or a game within a campaign, to its end.
import type { AnyGame, Game, InnerGame, Member, Outcome, Seat, Table } from '../api/contract.js';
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
  const followed = { series: game.series, seatSeries: game.seatSeries, clock: game.clock };
  const secrets = { view: game.view, redeal: game.redeal, piles: game.piles };
  const kept = { copy, key, seatsAlike, chart, actions, measures, seatMeasures, length, scoreLine, comeback, titles };
  return { ...kept, ...followed, ...secrets, optionName, hints: game.hints, ...parts } satisfies Record<
    keyof AnyGame,
    unknown
  >;
}

export type AfterStep = (state: unknown, outcome: Outcome | undefined) => void;

/** Watched games go through the same loop as the rest: with a second, V8 would compile `step` twice. */
export type GameLoop<State> = (state: State, afterStep?: AfterStep) => Outcome | undefined;

/** Makes a function that steps a game to its end. No outcome means that it passed the step limit and is unfinished. */
export function gameLoop<State, Action>(
  game: Pick<Game<Member, State, Action>, 'step'>,
  table: Table<Action>,
  stepLimit: number,
  hot?: HotCode,
): GameLoop<State> {
  return (hot?.of(loopFor) ?? loopFor)(game, table, stepLimit, UnfinishedInnerGame);
}

function loopFor<State, Action>(
  game: Pick<Game<Member, State, Action>, 'step'>,
  table: Table<Action>,
  stepLimit: number,
  Unfinished: typeof UnfinishedInnerGame,
): GameLoop<State> {
  return (state, afterStep) => {
    try {
      for (let steps = 0; steps < stepLimit; steps++) {
        const outcome = game.step(state, table);
        if (afterStep !== undefined) afterStep(state, outcome);
        if (outcome !== undefined) return outcome;
      }
    } catch (error) {
      if (!(error instanceof Unfinished)) throw error;
    }
    return undefined;
  };
}
