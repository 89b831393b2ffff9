// How a game unfolds: all that a report shows of its series and counts, but for the findings on the lead.
import { type SeriesFigures, seriesFiguresOf } from './bands.js';
import { type CountTable, countTablesOf } from './counts.js';
import { type Sampled, sampleInWords, whyNoSample } from './sample.js';

export interface Unfolding {
  /** How many games were recorded. */
  readonly games: number;
  /** Which games those are, or else why there is nothing to show. */
  readonly sentence: string;
  readonly series: readonly SeriesFigures[];
  readonly counts: readonly CountTable[];
}

const NOTHING_RECORDED =
  'This run has no series or counts: its game has no "series" or "seatSeries", and counted nothing with "table.count".';

export function unfoldingOf(sampled: Sampled): Unfolding {
  const lack = whyNoSample(sampled);
  if (lack !== undefined) return { games: 0, sentence: lack, series: [], counts: [] };
  const [series, counts] = [seriesFiguresOf(sampled), countTablesOf(sampled)];
  const sentence = series.length + counts.length === 0 ? NOTHING_RECORDED : sampleInWords(sampled);
  return { games: sampled.sample.length, sentence, series, counts };
}
