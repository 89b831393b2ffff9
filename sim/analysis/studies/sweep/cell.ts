import { type Interval, meanOf, scoreInterval, zFor } from '../../../stats/intervals.js';
import type { Ledger } from '../../changes/ledger.js';
import { SCORE } from '../../changes/series.js';
import { hasGap } from '../compare/gap.js';

export interface CellEntrant extends Interval {
  readonly label: string;
  readonly build: string;
  readonly strategy: string;
  readonly games: number;
  readonly score: number | null;
}

/** A figure with its 95% interval, which it lacks if it rests on one game. */
export interface Figure {
  readonly value: number;
  readonly low: number | null;
  readonly high: number | null;
}

/** The results for one combination of values. */
export interface Cell {
  /** One for each axis. */
  readonly values: readonly unknown[];
  readonly games: number;
  readonly entrants: readonly CellEntrant[];
  /** From the highest score to the lowest. `null` where there is nobody to rank. */
  readonly gap: (Figure & { readonly best: string; readonly worst: string }) | null;
  /** By the names in the study's `figures`. */
  readonly figures: Readonly<Record<string, Figure>>;
}

export function cellOf(values: readonly unknown[], ledger: Ledger): Cell {
  const entrants = ledger.field.map((place): CellEntrant => {
    const { label, build, strategy } = ledger.plan.entrants[place];
    const scores = ledger.moments(SCORE, place);
    const score = scores.count === 0 ? null : scores.sum / scores.count;
    return { label, build, strategy, games: scores.count, score, ...scoreInterval(scores) };
  });
  const figures = ledger.series
    .filter(({ perEntrant }) => !perEntrant)
    .map(({ name, kind }) => {
      const moments = ledger.moments(name);
      const { low, high } = kind === 'mean' ? meanOf(moments) : scoreInterval(moments);
      return [name, { value: moments.sum / moments.count, low, high }];
    });
  return { values, games: ledger.games, entrants, gap: gapOf(ledger, entrants), figures: Object.fromEntries(figures) };
}

/** Noise widens the gap that is seen, so its interval comes from scores' intervals that all hold together. */
function gapOf(ledger: Ledger, entrants: readonly CellEntrant[]): Cell['gap'] {
  const ranked = entrants.filter(({ games }) => games > 0).sort((a, b) => Number(b.score) - Number(a.score));
  if (!hasGap(ledger) || ranked.length === 0) return null;
  const [best, worst] = [ranked[0], ranked[ranked.length - 1]];
  const z = zFor(1 - 0.05 / entrants.length);
  const intervals = ledger.field.map((place) => scoreInterval(ledger.moments(SCORE, place), z));
  const [lows, highs] = [intervals.map(({ low }) => low), intervals.map(({ high }) => high)];
  return {
    value: Number(best.score) - Number(worst.score),
    low: Math.max(0, Math.max(...lows) - Math.min(...highs)),
    high: Math.max(...highs) - Math.min(...lows),
    best: best.label,
    worst: worst.label,
  };
}
