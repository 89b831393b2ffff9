import { type Mean, meanOf, type Rate, rateOf } from '../../stats/intervals.js';
import { sumOf } from '../../stats/linear.js';
import { counted, meanWithRange, percentWithRange } from '../format.js';
import { type Evidence, type Finding, type FindingKind, only } from './evidence.js';
import { standingsOf } from './standing.js';

/** The figures are `null` where the lead is not followed. */
export interface LeadChanges extends Finding {
  readonly perGame: (Mean & { readonly games: number }) | null;
  /** The games in which it never changed hands. */
  readonly never: Rate | null;
}

export const LEAD_CHANGES: FindingKind<LeadChanges> = { heading: 'Changes of lead', find: leadChangesOf };

function leadChangesOf({ tally }: Evidence): LeadChanges {
  const standings = standingsOf(tally);
  if (typeof standings === 'string') return { ...only(standings), perGame: null, never: null };
  const { noun } = tally.plan.description;
  const changes = standings.games.map(({ leadChanges = 0 }) => leadChanges);
  const games = changes.length;
  const mean = meanOf({ count: games, sum: sumOf(changes), squares: sumOf(changes.map((each) => each * each)) });
  const never = rateOf(changes.filter((each) => each === 0).length, games);
  const often = `${meanWithRange(mean)} times`.replace(/^1 times/, 'once');
  const sentence =
    never.count === games
      ? `The lead did not change hands in any of ${counted(games, noun)}.`
      : `The lead changes hands ${often} per ${noun[0]}, ` +
        `and not at all in ${percentWithRange(never.rate, never)} of ${counted(games, noun)}.`;
  const note = `Drawing level is no change until another side goes ahead. ${standings.note}`;
  return { sentences: [sentence], note, perGame: { games, ...mean }, never };
}
