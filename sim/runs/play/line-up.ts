// Who sits where in a game that a person plays, and on what dice. All that is left out is as in the run.
import { LEARNED, learnedName } from '../../../strategies/generic.js';
import type { Seat } from '../../api/contract.js';
import { InputError } from '../../base/errors.js';
import { withCommas } from '../../base/numbers.js';
import { NO_CAMPAIGNS } from '../../engine/person.js';
import type { Plan } from '../../plan/plan.js';
import { scheduleOf } from '../../plan/schedule.js';
import { splitStrategy } from '../../plan/strategy-choice.js';
import { mayMeet, uniqueInWords } from '../../plan/unique-traits.js';
import { namesIn } from '../../reports/shown-names.js';

/** Ours. They keep a move quick, and an address within what a server reads. */
export const PLAY_LIMITS = { choices: 1500, playouts: 1000, effort: 1 } as const;

export interface LineUp {
  readonly seed: number;
  /** The number of the game, which with the seed decides the dice. */
  readonly game: number;
  /** The person's. */
  readonly seat: Seat;
  /** By seat: places among the run's entrants. */
  readonly sides: readonly number[];
  /** By seat: strategies. The person's is not used. */
  readonly plays: readonly string[];
  /** The strategy that gives hints, if any does. */
  readonly hint: string | null;
}

export type AskedLineUp = { readonly [Key in keyof LineUp]?: LineUp[Key] | undefined };

export function lineUpOf(plan: Plan, asked: AskedLineUp): LineUp {
  if (plan.description.titles !== undefined) throw new InputError(NO_CAMPAIGNS);
  const { seed = plan.seed, game = 0, seat = 0, hint = null } = asked;
  if (seat >= plan.seats)
    throw new InputError(`there is no seat ${seat}: this run's are numbered 0 to ${plan.seats - 1}`);
  const sides = asked.sides ?? [...scheduleOf(plan).lineup(game)];
  checkSides(plan, sides);
  const plays = asked.plays ?? sides.map((place) => plan.entrants[place].strategy);
  if (plays.length !== plan.seats) throw new InputError(`give a strategy for each of the ${plan.seats} seats`);
  for (const strategy of [...plays, hint ?? []].flat()) checkBudget(plan, strategy);
  return { seed, game, seat, sides, plays, hint };
}

function checkSides(plan: Plan, sides: readonly number[]): void {
  const { entrants, seats, description } = plan;
  const names = namesIn(plan);
  if (sides.length !== seats) throw new InputError(`give an entrant for each of the ${seats} seats`);
  for (const [seat, place] of sides.entries()) {
    if (place >= entrants.length) throw new InputError(`seat ${seat} has an entrant who is not in this run`);
    if (sides.indexOf(place) < seat) throw new InputError(`${names[place]} cannot take two seats`);
    if (description.fixedSeats && entrants[place].against !== seat > 0)
      throw new InputError(`${names[place]} cannot take seat ${seat}, which is for the other side`);
    const rival = sides.slice(0, seat).find((other) => !mayMeet(entrants[place], entrants[other], description.unique));
    if (rival !== undefined)
      throw new InputError(`${names[rival]} cannot meet ${names[place]}: ${uniqueInWords(description.unique)}`);
  }
}

/** A strategy that the run itself played is allowed as it is. */
function checkBudget(plan: Plan, strategy: string): void {
  if (plan.entrants.some((entrant) => entrant.strategy === strategy)) return;
  const { name, given, playouts } = splitStrategy(strategy);
  const amount = Number(given[0]?.split('=').at(-1));
  if (name === 'mcts' && amount > PLAY_LIMITS.playouts)
    throw new InputError(`${strategy} would be too slow; the most is mcts:${PLAY_LIMITS.playouts}`);
  if (name === LEARNED && amount > PLAY_LIMITS.effort && plan.learned?.[learnedName(amount)] === undefined)
    throw new InputError(`${strategy} would take too long to train here; play learned, or make a run with it first`);
  if (playouts !== undefined) checkBudget(plan, playouts);
}

/** The run's plan on the line-up's dice, with its strategies. The rest of the field stays, as a game may read it. */
export function planFor(plan: Plan, { seed, seat, sides, plays, hint }: LineUp): Plan {
  const entrants = plan.entrants.map((entrant, place) => {
    const at = sides.indexOf(place);
    return at < 0 ? entrant : { ...entrant, strategy: at === seat ? (hint ?? 'random') : plays[at] };
  });
  return { ...plan, seed, entrants };
}

/** Reads a list of places, as an address holds it: `0.2.1`. */
export function placesIn(name: string, text: string, most: number): number[] {
  if (!/^\d{1,6}(\.\d{1,6})*$/.test(text))
    throw new InputError(`${name} must be numbers with dots between, like 0.2.1`);
  const places = text.split('.').map(Number);
  if (places.length > most) throw new InputError(`there can be at most ${withCommas(most)} ${name}`);
  return places;
}
