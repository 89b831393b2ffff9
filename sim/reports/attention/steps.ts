// The next steps, in words and as data.

import { areIdentical } from '../findings/choices.js';
import type { Tally } from '../tally.js';
import type { Games, Step } from './concern.js';
import { evenScoreOf, hundredths, scoreIn } from './look.js';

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

/** Follows the words for an aim, if that is still past our threshold. */
export const ifHalfway = (fault: number, threshold: number): string =>
  fault > 2 * threshold ? ', as a first step: that is only half way, so look at the findings again afterwards' : '';

/** As a target writes a rate. */
export const rateText = (share: number): string => `${Number((100 * Math.min(1, Math.max(0, share))).toFixed(1))}%`;

/** A name as a target writes it, whatever signs are in it. */
export const quoted = (name: string): string => JSON.stringify(name);

/** Ours: how far a fix may move the score over all, and how far an entrant may stray beyond today's best and worst. */
const ROOM = { overall: 0.05, entrants: 0.1 };

/**
 * Targets that keep a fix from being another fault. A gap also closes if every side wins, or if all games are drawn.
 */
export function safeguards(tally: Tally): string[] {
  const field = tally.placesOf(false);
  const within = (least: number, most: number): string =>
    [
      least > 0 && `min: ${rateText(Math.floor(100 * least) / 100)}`,
      most < 0.99 && `max: ${rateText(Math.ceil(100 * most) / 100)}`,
    ]
      .filter(Boolean)
      .join(', ');
  const scores = field
    .map((place) => tally.record([place]))
    .filter(({ count }) => count > 0)
    .map(scoreIn);
  const even = evenScoreOf(tally);
  const overall = scoreIn(tally.record(field));
  const [subject, limits] =
    even === null
      ? ['seat: 0', within(overall - ROOM.overall, overall + ROOM.overall)]
      : [
          'entrant: every',
          within(Math.min(even, ...scores) - ROOM.entrants, Math.max(even, ...scores) + ROOM.entrants),
        ];
  const cannotStray = subject !== 'seat: 0' && areIdentical(tally.plan.entrants);
  return [...(limits === '' || cannotStray ? [] : [`${subject}, ${limits}`]), ...fewDraws(tally)];
}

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
