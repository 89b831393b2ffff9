import type { Dice, Mind, Seat } from './contract.js';
import { RunError } from './errors.js';

/** The mind of a strategy that does not look ahead. */
export class PlainMind<OwnDice extends Dice = Dice> implements Mind {
  constructor(
    readonly seat: Seat,
    readonly dice: OwnDice,
  ) {}

  playout(): never {
    throw new RunError('a strategy needs "looksAhead: true" to call playout, and cannot call it within a campaign');
  }

  perfectChoice(): never {
    throw new RunError(
      'a strategy needs "looksAhead: true" to call perfectChoice, and cannot call it within a campaign',
    );
  }
}
