// A decision, as it is put to a person: a question, and words for each option.
import type { AnyGame, Asked } from '../api/contract.js';
import { deepCopy } from '../api/deep-copy.js';
import { range } from '../api/dice.js';
import { orNothing } from '../base/errors.js';
import { promptOf } from './boards.js';
import { labelsOf } from './choice-wording.js';
import type { Naming } from './option-names.js';
import { SAMPLE_STREAM, SeededDice } from './seeded-dice.js';

export interface Question {
  readonly text: string;
  readonly options: readonly string[];
  /** The cell of the board's grid that each option picks, if they pick cells. */
  readonly cells: readonly number[] | null;
}

/** `asked.state` is the real one. Nothing that the seat cannot see has any bearing on the answer. */
export function questionFor(game: AnyGame, options: readonly unknown[], asked: Asked<unknown>): Question {
  const { question, state, seat } = asked;
  const own = promptOf(game, options, { ...asked, state: game.view ? game.view(state, seat) : state });
  return {
    text: own.question ?? inFull(question),
    options: own.options ?? labelsOf(game.view ? discreetly(game, asked) : game, asked, options),
    cells: own.cells ?? null,
  };
}

function inFull(question: string | undefined): string {
  if (!question) return 'What do you choose?';
  return question.endsWith('?') ? question : `You are asked to ${question}.`;
}

const DEALS_TRIED = 8;

const UNREADABLE = new Proxy(
  {},
  {
    get() {
      throw new Error('the state is secret');
    },
  },
);

/**
 * `optionName` may read secrets. So it is never given the real state, but several that the seat cannot tell from it,
 * and a name is used only if they all agree on it.
 */
function discreetly(game: AnyGame, { state, seat }: Asked<unknown>): Naming {
  if (game.optionName === undefined) return {};
  const dice = new SeededDice(0, 0, SAMPLE_STREAM);
  const redealt = (): unknown => {
    const copy = game.copy?.(state) ?? deepCopy(state);
    game.redeal?.(copy, seat, dice);
    return copy;
  };
  const states = game.redeal === undefined ? [UNREADABLE] : range(DEALS_TRIED).map(redealt);
  return {
    optionName(option, asked) {
      const names = states.map((each) => orNothing(() => game.optionName?.(option, { ...asked, state: each })));
      return names.every((name) => name === names[0]) ? names[0] : undefined;
    },
  };
}
