import type { Frozen, Measures, SeatMeasures } from '../../api/contract.js';
import type { Rules } from './rules.js';
import type { Show } from './show-state.js';

const MOODS = ['riot', 'leaving', 'restless', 'flat', 'content', 'happy', 'bonus'] as const;

/** Wide enough for the default rules in any mode. A column widens if other rules need more. */
export const SIGNED = { min: -30_000, max: 30_000 };
export const COUNT = { min: 0, max: 255 };

export function moodOf({ audienceBands: bands }: Rules, audience: number): (typeof MOODS)[number] {
  if (audience < bands.riotBelow) return 'riot';
  if (audience < bands.leavingBelow) return 'leaving';
  if (audience < bands.restlessBelow) return 'restless';
  if (audience > bands.bonusAbove) return 'bonus';
  if (audience > bands.happyAbove) return 'happy';
  return audience >= bands.contentFrom ? 'content' : 'flat';
}

function injuries({ bakers }: Frozen<Show>): number {
  let count = 0;
  for (let id = 0; id < bakers.length; id++) count += bakers[id].injuries.length;
  return count;
}

export function showMeasures(rules: Rules): Measures<Show> {
  return {
    mood: { label: "Audience's mood", categories: MOODS, of: (show) => moodOf(rules, show.audience) },
    audience: { label: 'Audience', ...SIGNED, of: (show) => show.audience },
    rounds: { label: 'Rounds', ...COUNT, of: (show) => show.rounds },
    exchanges: { label: 'Exchanges', ...COUNT, of: (show) => show.exchanges },
    knockOuts: { label: 'Knock-outs', ...COUNT, of: (show) => show.knockOuts },
    injuries: { label: 'Injuries', ...COUNT, of: injuries },
  };
}

export const SIDE_MEASURES: SeatMeasures<Show> = {
  points: { label: "Judges' points", ...SIGNED, of: ({ teams }, seat) => teams[seat].eyes + teams[seat].killer },
  eyes: { label: 'Points from The Eyes', ...SIGNED, of: ({ teams }, seat) => teams[seat].eyes },
  killer: { label: 'Points from Killer', ...SIGNED, of: ({ teams }, seat) => teams[seat].killer },
};

export const GAUNTLET_SIDE_MEASURES: SeatMeasures<Show> = {
  ...SIDE_MEASURES,
  bakes: { label: 'Bakes', ...COUNT, of: ({ teams }, seat) => teams[seat].bakes },
};
