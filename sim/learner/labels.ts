// What the learner's reports call options: the game's own names or, where it has none, what the learner read as the question.
import type { Seat } from '../api/contract.js';
import { nameOfOption } from '../engine/option-names.js';
import { type Decision, RestrictedPlay } from '../engine/restricted-play.js';
import type { Venue } from './arena.js';
import type { Inputs } from './inputs.js';
import { textAt } from './paths.js';

/** For an option of the decision that a seat is making, which must have two or more. */
export type Labeller = (seat: Seat, view: unknown, option: unknown) => string;

/** The labeller is for games at the venue that is given back. */
export function withLabels(venue: Venue, { asking }: Inputs): { venue: Venue; labelOf: Labeller } {
  const questionIn = asking?.[0] === 'view' && textAt(asking);
  const listened = new RestrictedPlay({ game: venue.game, strategies: [] });
  const decisions: Decision[] = [];
  listened.listener = {
    asked(decision) {
      decisions[decision.seat] = decision;
    },
  };
  const labelOf: Labeller = (seat, view, option) =>
    questionIn && decisions[seat].question === undefined && venue.game.optionName === undefined
      ? nameOfOption({}, option, { question: questionIn(view), state: view, seat })
      : decisions[seat].nameOf(option);
  return { venue: { ...venue, game: listened.game }, labelOf };
}
