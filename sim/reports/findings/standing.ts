// What the findings on the lead share: the series that a game marks as its standing, or why there is none to go by.
import type { Leading } from '../../api/contract.js';
import { leaderAt, NO_LEADER } from '../../engine/series.js';
import { type Followed, followed, type Sampled, sampleInWords, whyNoSample } from '../series/sample.js';

export interface Standings {
  /** The finished games of the sample. */
  readonly games: readonly Followed[];
  readonly leading: Leading;
  /** Says who the leader is, and which games were counted. */
  readonly note: string;
}

/** A sentence in their place says why the lead cannot be followed. All three findings give it, so it is shown once. */
export function standingsOf(sampled: Sampled): Standings | string {
  const { seats, description } = sampled.plan;
  const [series, [noun]] = [description.series?.find(({ standing }) => standing), description.noun];
  const not = (cause: string): string => `The lead is not followed: ${cause}.`;
  if (seats === 1) return not('there is only one side');
  if (whyNoSample(sampled) !== undefined) return not(`these ${description.noun[1]} have no series`);
  if (series?.standing === undefined)
    return not('this mode has no "seatSeries" with a "standing", which would say who is ahead');
  if (sampled.winTogether) return not('the sides win and lose together');
  const [games, leading] = [followed(sampled, series), series.standing];
  if (games.length === 0) return not(`no recorded ${noun} was finished`);
  const hasLeader = ({ clock, tracks }: Followed): boolean =>
    clock.some((_, point) => leaderAt(tracks, point, leading) !== NO_LEADER);
  if (!games.some(hasLeader)) return not(`no side was ever alone ahead of another on “${series.label}”`);
  const finished = games.length < sampled.sample.length ? ' Unfinished ones are left out.' : '';
  const note = `The leader is the one side that is ${leading} on “${series.label}”. ${sampleInWords(sampled)}${finished}`;
  return { games, leading, note };
}
