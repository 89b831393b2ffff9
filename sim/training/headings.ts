// What the terminal and the page both say around a training's figures.
import { withCommas } from '../base/numbers.js';
import { counted, listed } from '../reports/format.js';
import type { Appraisal, Shift, Training } from './result.js';

export const HEADINGS = {
  against: 'Its score against',
  instead: 'What others score in its place',
  habits: 'How it plays',
  broken: 'Is the game broken?',
};

export const changesHeading = ({ isOpposed, usual }: Appraisal): string =>
  `What changes when ${isOpposed ? 'the field plays' : 'all play'} as learned, and not as ${usual}`;

export function practiceInWords({ decisions, sparring }: Pick<Training, 'decisions' | 'sparring'>): string {
  const company = sparring.length === 0 ? 'none of the game’s strategies' : listed(sparring);
  return `It practised ${withCommas(decisions)} decisions, with ${company}`;
}

export function gamesInWords({ games, among }: Appraisal['against'][number], { description }: Appraisal): string {
  return counted(games, description.noun) + (among ? `, of ${listed(among)} only` : '');
}

export const notPerfectInWords = ({ whyNotPerfect }: Appraisal): string | undefined =>
  whyNotPerfect === null ? undefined : `It was not measured against perfect play, as ${whyNotPerfect}.`;

/** Each shift with its place, from 1, as learned and as usual. */
export function withPlaces(ranking: readonly Shift[]): (Shift & { place: number; usualPlace: number })[] {
  const before = ranking.toSorted((a, b) => b.usual - a.usual);
  return ranking.map((shift, at) => ({ ...shift, place: at + 1, usualPlace: before.indexOf(shift) + 1 }));
}

/** `+3.2`, in points. */
export const signedPoints = (change: number): string => `${change < 0 ? '−' : '+'}${Math.abs(100 * change).toFixed(1)}`;
