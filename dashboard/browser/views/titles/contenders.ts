import { percentWithRange } from '../../../../sim/analysis/format.js';
import { contendersFor } from '../../../../sim/analysis/titles/contenders.js';
import type { Odds } from '../../../../sim/analysis/titles/odds.js';
import type { TitleFigures, TitlesFigures } from '../../../../sim/analysis/titles/title-tally.js';
import type { GameDescription } from '../../../../sim/plan/description.js';
import type { Rate } from '../../../../sim/stats/intervals.js';

export interface TitleProps {
  readonly title: TitleFigures;
  readonly titles: TitlesFigures;
  readonly description: GameDescription;
}

export type Named = Odds & { readonly label: string };

export const NOBODY = 'Nobody';

/** Those that took part, from the likeliest. */
export function likeliest(all: readonly Named[]): Named[] {
  return all.filter(({ of }) => of > 0).sort((a, b) => (b.rate ?? 0) - (a.rate ?? 0));
}

export function sidesOf(title: TitleFigures): Named[] {
  return likeliest(contendersFor(title).map((side) => ({ ...side, label: side.entrant })));
}

/** Members and teams, unless each is simply its side. */
export function holdersOf({ holders }: TitleFigures): Named[] {
  if (holders.every(({ wholeSide }) => wholeSide)) return [];
  return likeliest(holders.map((holder) => ({ ...holder, label: `${holder.name} (${holder.entrant})` })));
}

/** Names a favourite only where its interval is clear of the next one's. */
export function lead([first, second]: readonly Named[], title = 'it'): string {
  if (first === undefined || first.count === 0) return `Nobody ends with ${title}`;
  const odds = percentWithRange(first.rate, first);
  if (second === undefined) return `${first.label} ends with ${title} ${odds} of the time`;
  if (first.low > second.high) return `${first.label} is the likeliest to end with ${title}, at ${odds}`;
  return `${first.label} leads for ${title} at ${odds}, but is not clear of ${second.label}`;
}

/** A rate's own figures, without whatever else its object holds. */
export function rateRecord({ rate, low, high, count, of }: Rate): Rate {
  return { rate, low, high, count, of };
}
