// Tries simple rules of play against a network. If one does as well as it, the game's choices are no real choices.
import type { AnyStrategy } from '../api/contract.js';
import { pickOne, range } from '../api/dice.js';
import { scoreIn } from '../engine/play.js';
import type { Moments } from '../stats/intervals.js';
import { Arena, type Venue } from './arena.js';
import { withLabels } from './labels.js';
import type { Network } from './network.js';
import { playerOf } from './player.js';

export type Rule =
  /** Takes the first of these that is on offer, and otherwise picks at random. */
  | { readonly always: readonly string[] }
  /** Plays as learned, but takes this whenever it can. */
  | { readonly whenever: string }
  /** Plays as learned, but never takes this while there is anything else. With `null`, it just plays as learned. */
  | { readonly never: string | null };

export interface RuleScores {
  /** Of one side that follows the rule, by its seat. */
  readonly bySeat: readonly Moments[];
  /** The seats in which an option that it names was ever on offer. */
  readonly usedIn: readonly number[];
}

/** For each rule: the scores of one seat that follows it, among others that play as learned. */
export function scoresUnder(
  given: Venue,
  network: Network,
  rules: readonly Rule[],
  seed: number,
  games: number,
): RuleScores[] {
  const { venue, labelOf } = withLabels(given, network.inputs);
  const { view: viewOf, hints } = venue.game;
  const player = playerOf(network, hints);
  const following = (rule: Rule, usedIn = new Set<number>()): AnyStrategy => ({
    choose(state, options, me) {
      if (options.length === 1) return options[0];
      const view = viewOf === undefined ? state : viewOf(state, me.seat);
      if ('never' in rule) {
        const others =
          rule.never === null ? options : options.filter((option) => labelOf(me.seat, view, option) !== rule.never);
        return player.choose(view, others.length > 0 ? others : options, me);
      }
      const labels = options.map((option) => labelOf(me.seat, view, option));
      const wanted = ('always' in rule ? rule.always : [rule.whenever]).find((label) => labels.includes(label));
      if (wanted === undefined) return 'always' in rule ? pickOne(me.dice, options) : player.choose(view, options, me);
      usedIn.add(me.seat);
      return options[labels.indexOf(wanted)];
    },
  });
  const [arena, learned] = [new Arena(venue, seed), following({ never: null })];
  return rules.map((rule) => {
    const usedIn = new Set<number>();
    const follower = following(rule, usedIn);
    const bySeat = range(venue.seats).map(() => ({ count: 0, sum: 0, squares: 0 }));
    for (let game = 0; game < games; game++) {
      const own = arena.seatIn(game);
      const outcome = arena.play(game, (seat, usual) => (seat === own ? follower : venue.alike ? learned : usual));
      const score = scoreIn(outcome, own);
      bySeat[own].count++;
      bySeat[own].sum += score;
      bySeat[own].squares += score * score;
    }
    return { bySeat, usedIn: [...usedIn].sort((a, b) => a - b) };
  });
}
