// What bans cost one side in each game. Studies and checks read these columns, and no run stores them.
import { range } from '../api/dice.js';
import { BAN_STREAM, SeededDice } from '../engine/seeded-dice.js';
import type { Bans, Plan } from '../plan/plan.js';
import type { ColumnGroup } from './columns.js';

/** The side's score with nothing banned. No measure can have a name with a space. */
export const FREE_SCORE = 'free score';

/** The side that the bans fell on. */
export const BANNED = { seat: 'banned seat', entrant: 'banned entrant' } as const;

/** How much less it scored under a ban. The one that is drawn at random follows those of `each`. */
export const lossColumn = (ban: number): string => `loss ${ban}`;

export const banCount = ({ each, atRandom }: Bans): number => each.length + (atRandom === undefined ? 0 : 1);

export function bans(plan: Plan): ColumnGroup {
  if (plan.bans === undefined) return {};
  return {
    further: [BANNED.seat, BANNED.entrant, FREE_SCORE, ...range(banCount(plan.bans)).map(lossColumn)].map(
      (name, place) => ({
        name,
        type: 'float64',
        reader: (source) => (_state, _seat, outcome) =>
          source.banTrials?.resultsOf(source.number, outcome)[place] as number,
      }),
    ),
  };
}

/** Each of `atRandom` is banned in one game in so many. */
export const ONE_GAME_IN = 4;

/** What chance decides about a game's bans. It depends on the game's number alone, so no column need say it. */
export class BanDice {
  private readonly dice: SeededDice;

  constructor(private readonly plan: Plan) {
    this.dice = new SeededDice(plan.seed, 0, BAN_STREAM);
  }

  /** `seat` is for a field that has them all. `atRandom` has places in the plan's list of that name. */
  draw(game: number): { seat: number; atRandom: number[] } {
    const { dice, plan } = this;
    dice.moveTo(game);
    const seat = dice.roll(plan.seats) - 1;
    return { seat, atRandom: range(plan.bans?.atRandom?.length ?? 0).filter(() => dice.roll(ONE_GAME_IN) === 1) };
  }
}
