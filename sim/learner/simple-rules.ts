// Tries simple rules of play against a network. If one does as well as it, the game's choices are no real choices.
import type { AnyStrategy } from '../api/contract.js';
import { pickOne } from '../api/dice.js';
import { scoreIn } from '../engine/play.js';
import type { Moments } from '../stats/intervals.js';
import { Arena, type Venue } from './arena.js';
import { labeller } from './habits.js';
import type { Network } from './network.js';
import { playerOf } from './player.js';

export type Rule =
  /** Takes the first of these that is on offer, and otherwise picks at random. */
  | { readonly always: readonly string[] }
  /** Plays as learned, but never takes this while there is anything else. With `null`, it just plays as learned. */
  | { readonly never: string | null };

/** For each rule: the scores of one seat that follows it, among others that play as learned. */
export function scoresUnder(
  venue: Venue,
  network: Network,
  rules: readonly Rule[],
  seed: number,
  games: number,
): Moments[] {
  const { view: viewOf, hints } = venue.game;
  const player = playerOf(network, hints);
  const labelOf = labeller(network.inputs);
  const following = (rule: Rule): AnyStrategy => ({
    choose(state, options, me) {
      const view = viewOf === undefined ? state : viewOf(state, me.seat);
      if ('never' in rule) {
        const others = rule.never === null ? options : options.filter((option) => labelOf(view, option) !== rule.never);
        return player.choose(view, others.length > 0 ? others : options, me);
      }
      const labels = options.map((option) => labelOf(view, option));
      const wanted = rule.always.find((label) => labels.includes(label));
      return wanted === undefined ? pickOne(me.dice, options) : options[labels.indexOf(wanted)];
    },
  });
  const [arena, learned] = [new Arena(venue, seed), following({ never: null })];
  return rules.map(following).map((follower) => {
    const scores = { count: games, sum: 0, squares: 0 };
    for (let game = 0; game < games; game++) {
      const own = arena.seatIn(game);
      const score = scoreIn(
        arena.play(game, (seat, usual) => (seat === own ? follower : venue.alike ? learned : usual)),
        own,
      );
      scores.sum += score;
      scores.squares += score * score;
    }
    return scores;
  });
}
