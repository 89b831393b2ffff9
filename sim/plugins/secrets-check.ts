// Whether a designer's `view`, `redeal` and `piles` keep their word, asked at the decisions of guarded games.
import type { AnyGame, Seat } from '../api/contract.js';
import { deepCopy } from '../api/deep-copy.js';
import { ForbiddenWrite, RunError, SHARED_BY_COPY } from '../base/errors.js';
import { isMapValue } from '../base/key-paths.js';
import { hiddenPiles, keyedPiles, unseenLists } from '../engine/piles.js';
import { SAMPLE_STREAM, SeededDice } from '../engine/seeded-dice.js';
import { type View, viewDifference } from '../engine/views.js';
import { PluginError, shown, watched } from './blame.js';
import { checkOutOfReach, checkPilesIn } from './pile-checks.js';
import type { Bundle } from './plugin.js';
import { Snapshot } from './snapshot.js';

type SecretsCheck = (state: unknown, seat: Seat, options: readonly unknown[]) => void;

export interface SecretsChecked {
  readonly checkSecrets?: SecretsCheck | undefined;
}

/** A check costs as much as hundreds of decisions. The odd gap does not fall into step with the seats. */
const SAMPLE = { first: 500, thenOneIn: 17 };

export function secretsCheck(bundle: Bundle, game: AnyGame, seats: number): SecretsCheck {
  const check = watched(bundle, game.piles === undefined ? writtenCheck(game) : pilesCheck(game, seats));
  let decisions = 0;
  return (state, seat, options) => {
    if (++decisions > SAMPLE.first && decisions % SAMPLE.thenOneIn !== 0) return;
    try {
      check(state, seat, options);
    } catch (error) {
      // The stack has the line that asked for the choice, which is not the one at fault.
      const { cause } = error as Error;
      throw cause instanceof RunError ? new PluginError(`${bundle.file}: ${cause.message}`) : error;
    }
  };
}

function pilesCheck({ piles = {}, view }: AnyGame, seats: number): SecretsCheck {
  const [all, hidden] = [keyedPiles(piles), hiddenPiles(piles)];
  return (state, seat, options) => {
    checkPilesIn(state, all, seats);
    checkOutOfReach(new Set(unseenLists(state, seat, hidden).flat()), seat, view?.(state, seat), options);
  };
}

function writtenCheck(game: AnyGame): SecretsCheck {
  const { redeal, copy = deepCopy } = game;
  const view = game.view as View;
  const dice = new SeededDice(0, 0, SAMPLE_STREAM);
  const before = new Snapshot();
  return (state, seat) => {
    before.clear().add(state);
    const seen = view(state, seat);
    if (!before.intact()) throw new ForbiddenWrite('view wrote to the state, which it may only read');
    if (seen === undefined || seen instanceof Promise)
      throw new RunError(`view gave ${shown(seen)}; it must return what the seat may know`);
    if (redeal === undefined) return;

    const dealt = copy(state);
    const returned: unknown = redeal(dealt, seat, dice);
    if (!before.intact()) throw new RunError(SHARED_BY_COPY.replace('playing on', 'redealing'));
    if (returned !== dealt && isMapValue(returned) && Object.keys(dealt as object).every((key) => key in returned))
      throw new RunError('redeal returned a new state, which is not used; change the one that it is given');
    const difference = viewDifference(seen, view(dealt, seat));
    if (difference === undefined) return;
    const { path, one, other } = difference;
    const change = `${['view', ...path].join('.')} was ${shown(one)}, and became ${shown(other)}`;
    throw new RunError(`redeal changed what seat ${seat} can see: ${change}; it must change only what is hidden`);
  };
}
