// The next steps, in words and as data.
import type { Tally } from '../tally.js';
import type { Games, Step } from './concern.js';
import { hundredths } from './look.js';

/** Ours: above this share of draws, a fix has only traded one fault for another. */
export const MOST_DRAWS = 0.1;
const ROOM_FOR_DRAWS = 0.02;

export function seeGames({ plan }: Tally, games: Games, which: string): Step {
  const [, many] = plan.description.noun;
  return { kind: 'games', text: `See such ${many}`, detail: `The ${many} ${which}`, games };
}

/** `aim` completes "Search for rules with…". */
export function tryFix(aim: string, ...targets: string[]): Step {
  return { kind: 'tune', text: 'Try a fix', detail: `Search for rules with ${aim}`, targets };
}

/** Where no target could say that the fault is gone. */
export const EDIT_RULES: Step = {
  kind: 'rules',
  text: 'Try a fix',
  detail: 'Change a rule, and compare before and after',
};

/** A fix aims for our threshold, or only to halve a fault that is over twice that, since few rules could do more. */
export const aimFor = (fault: number, threshold: number): number => hundredths(Math.max(threshold, fault / 2)) / 100;

/** As a target writes a rate. */
export const rateText = (share: number): string => `${Number((100 * Math.min(1, Math.max(0, share))).toFixed(1))}%`;

/** A name as a target writes it, whatever signs are in it. */
export const quoted = (name: string): string => JSON.stringify(name);

/** Draws close any gap, so a search for an even game is told not to make many more of them. */
export function fewDraws({ drawn, games, plan }: Tally): string[] {
  const most = Math.max(MOST_DRAWS, Math.ceil(100 * (drawn / games + ROOM_FOR_DRAWS)) / 100);
  return plan.seats === 1 || most >= 1 ? [] : [`measure: draws, max: ${rateText(most)}`];
}

export const SEE_SERIES: Step = {
  kind: 'series',
  text: 'See how the lead goes',
  detail: 'Winners and losers, turn by turn',
};

export const LEARNED_PLAY: Step = {
  kind: 'train',
  text: 'Check under learned play',
  detail: 'Train a player, in case better play changes this',
};

export const MEASURE_WORTH: Step = {
  kind: 'worth',
  text: 'Measure what each move and card is worth',
  detail: 'A run cannot tell which moves or cards are too strong, or never worth taking',
};

export function playMore({ plan }: Tally): Step {
  const [, many] = plan.description.noun;
  return {
    kind: 'repeat',
    text: `Play more ${many}`,
    detail: `Four times the ${many} halve the room for a fault to hide`,
  };
}
