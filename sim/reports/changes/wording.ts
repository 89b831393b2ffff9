import type { Interval } from '../../stats/intervals.js';
import { counted, type Noun, percent } from '../format.js';
import { asShown } from '../shown-names.js';
import type { Change, Changes, NamedChange } from './changes.js';

/** A change that rounds to nothing has no sign. */
function signed(value: number, decimals: number): string {
  const size = Math.abs(value).toFixed(decimals);
  return Number(size) === 0 ? size : `${value < 0 ? '−' : '+'}${size}`;
}

/** A change in a share, in points: `+1.5`. */
export const signedPoints = (share: number): string => signed(100 * share, 1);

/** `+0.8 to +2.2`. */
export const pointsRange = ({ low, high }: Interval): string => `${signedPoints(low)} to ${signedPoints(high)}`;

export type ChangeTexts = Readonly<Record<'before' | 'after' | 'change' | 'range', string>>;

export function shareTexts(each: Change): ChangeTexts {
  const { before, after, change } = each;
  return { before: percent(before), after: percent(after), change: signedPoints(change), range: pointsRange(each) };
}

export function worthTexts(each: Change): ChangeTexts {
  const [before, after] = [each.before, each.after].map((worth) => signedPoints(worth).replace('+', ''));
  return { ...shareTexts(each), before, after };
}

/** The answer to "did my nerf work?", where worths were asked for. */
export function verdictOnWorths({ worths = [] }: Changes): string | undefined {
  if (worths.length === 0) return undefined;
  const bySize = worths.toSorted((a, b) => +b.significant - +a.significant || Math.abs(b.change) - Math.abs(a.change));
  const [most] = bySize;
  const { before, after, change, range } = worthTexts(most);
  const subject = `The ${most.label.replace('W', 'w')}`;
  if (!most.significant && worths.length > 1) return `None of the ${worths.length} worths changed beyond noise.`;
  if (!most.significant) return `${subject} went from ${before} to ${after} points, which is within noise (${range}).`;
  const others = worths.filter(({ significant }) => significant).length - 1;
  const rest = others > 0 ? ` ${counted(others, ['other worth', 'other worths'])} changed beyond noise.` : '';
  return `${subject} ${most.change > 0 ? 'rose' : 'fell'} from ${before} to ${after} points, a change of ${change} (${range}).${rest}`;
}

/** With as many decimals as the interval warrants, from two to four. */
export function meanTexts({ before, after, change, low, high }: Change): ChangeTexts {
  const decimals = high > low ? Math.min(4, Math.max(2, Math.ceil(-Math.log10((high - low) / 2)))) : 2;
  return {
    before: before.toFixed(decimals),
    after: after.toFixed(decimals),
    change: signed(change, decimals),
    range: `${signed(low, decimals)} to ${signed(high, decimals)}`,
  };
}

/** Leaves out what never happened on either side. */
export const seen = (changes: readonly NamedChange[]): NamedChange[] =>
  changes.filter(({ before, after }) => before !== 0 || after !== 0);

/** The answer to "did it change anything?", for two runs and for a study alike. */
export function verdictOn(changes: Changes, noun: Noun): string {
  const { alike, entrants, seats, untouched } = asShown(changes);
  if (untouched !== null) return `Nothing changed: all ${counted(untouched, noun)} had the same result on both sides.`;
  const none = entrants.length === 0 && !alike ? 'No entrant played enough on both sides to be compared.' : undefined;
  const sentences = [none, alike ? undefined : biggestOf(entrants, 'scores'), biggestOf(seats, "seats' scores")];
  return sentences.filter(Boolean).join(' ') || 'No score changed beyond noise.';
}

function biggestOf(scores: readonly Change[], what: string): string | undefined {
  const moved = scores.filter(({ significant }) => significant);
  if (moved.length === 0) return undefined;
  // Two sides move by as much, and rounding must not choose between them.
  const most = moved.reduce((a, b) => (Math.abs(b.change) > Math.abs(a.change) + 1e-9 ? b : a));
  const { before, after, range } = shareTexts(most);
  const biggest = `${most.label} ${most.change > 0 ? 'rose' : 'fell'} from ${before} to ${after} (${range} points)`;
  if (scores.length === 1) return `${biggest}, which is beyond noise.`;
  return `${moved.length} of ${scores.length} ${what} changed beyond noise. The biggest change: ${biggest}.`;
}
