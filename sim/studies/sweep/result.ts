// What `sim sweep` finds: its cells and the curves through them, with their words.

import type { Entrant } from '../../plan/plan.js';
import type { Noun } from '../../reports/format.js';
import {
  counted,
  listed,
  meanWithRange,
  percent,
  percentWithRange,
  pointsWithRange,
  valueWord,
} from '../../reports/format.js';
import type { Mean } from '../../stats/intervals.js';
import type { Score } from '../plans.js';
import type { StudyResult } from '../study.js';
import type { ByPlayers } from './by-players.js';

export interface Sweep extends StudyResult {
  readonly axes: readonly Axis[];
  /** The name of the curve that the verdict is about, unless that is the verdict of `byPlayers`. */
  readonly show: string;
  /** The lowest and highest cells of that curve, measured again on fresh games. `null` if there is no telling them apart. */
  readonly extremes: Extremes | null;
  /** Those that the field played against, if it did not play among itself. */
  readonly against: readonly string[];
  readonly curves: readonly Curve[];
  /** The first axis changes slowest. */
  readonly cells: readonly SweepCell[];
  /** Cells in which no game ends, and combinations of two values that are not legal. */
  readonly skipped: readonly SkippedCell[];
  /** Only where the number of players is varied. */
  readonly byPlayers?: ByPlayers;
}

/** One `--vary`. */
export interface Axis {
  /** A rules key, the number of players, a stat, or a strategy and its parameter: `mcts.playouts`. */
  readonly key: string;
  readonly kind: 'rule' | 'seats' | 'stat' | 'parameter';
  readonly values: readonly unknown[];
  /** For a stat: the one that gives up each point that it gains. */
  readonly pay?: string;
}

export interface CellEntrant extends Score<number | null>, Pick<Entrant, 'label' | 'build' | 'strategy'> {}

/** A figure with its 95% interval, which it lacks if it rests on one game. */
export interface Figure extends Pick<Mean, 'low' | 'high'> {
  readonly value: number;
}

/** The results for one combination of values. */
export interface SweepCell {
  /** One for each axis. */
  readonly values: readonly unknown[];
  readonly games: number;
  readonly entrants: readonly CellEntrant[];
  /** From the highest score to the lowest. `null` where there is nobody to rank. */
  readonly gap: (Figure & { readonly best: string; readonly worst: string }) | null;
  /** By the names in the study's `figures`. */
  readonly figures: Readonly<Record<string, Figure>>;
}

export interface SkippedCell {
  readonly values: readonly unknown[];
  readonly reason: string;
}

/** A cell that was picked for its figure, with that figure from fresh games. */
export interface Extreme extends Figure {
  readonly values: readonly unknown[];
  /** The values of the other cells that were within noise of it, any of which another seed might have picked. */
  readonly ties: readonly (readonly unknown[])[];
}

export interface Extremes {
  readonly lowest: Extreme;
  readonly highest: Extreme;
  /** Whether the highest is above the lowest beyond noise. */
  readonly significant: boolean;
}

const GAP = 'gap';
const ENTRANT = 'entrants.';

/** Something that has a figure in each cell. */
export interface Curve {
  /** `gap`, `entrants.LABEL`, or a key of a cell's `figures`. */
  readonly name: string;
  readonly label: string;
  readonly kind: 'gap' | 'score' | 'share' | 'mean' | 'worth';
}

export const GAP_CURVE: Curve = { name: GAP, label: 'Gap from best to worst', kind: 'gap' };

export const entrantCurve = (label: string): Curve => ({ name: `${ENTRANT}${label}`, label, kind: 'score' });
export const isEntrant = ({ name }: Curve): boolean => name.startsWith(ENTRANT);

/** A cell may lack a figure, since the rules can change the field and the measures. */
export function figureIn(cell: SweepCell, curve: Curve): Figure | undefined {
  if (curve.name === GAP) return cell.gap ?? undefined;
  if (!isEntrant(curve)) return cell.figures[curve.name];
  const entrant = cell.entrants.find(({ label }) => label === curve.label);
  return entrant?.score == null ? undefined : { value: entrant.score, low: entrant.low, high: entrant.high };
}

/** Whether there is anything to draw: an entrant that is in two cells, or something that happened. */
export const isSeen = (cells: readonly SweepCell[], curve: Curve): boolean =>
  isEntrant(curve)
    ? cells.filter((cell) => figureIn(cell, curve)).length > 1
    : cells.some((cell) => figureIn(cell, curve)?.value);

/** How a sentence calls it. */
export function curveTitle({ kind, label }: Curve): string {
  if (kind === 'worth' || label.startsWith('Score when')) return `The ${label[0].toLowerCase()}${label.slice(1)}`;
  return kind === 'score' ? `The score of ${label}` : kind === 'gap' ? 'The gap from best to worst' : `“${label}”`;
}

/** `timeLimit=30 and speed=2`. */
export function settingsText(axes: readonly Pick<Axis, 'key'>[], values: readonly unknown[]): string {
  return axes.map(({ key }, place) => `${key}=${valueWord(values[place])}`).join(' and ');
}

/** The figure alone, as short as it can be. */
export function shortText({ kind }: Curve, value: number): string {
  if (kind === 'mean') return Math.abs(value) >= 100 ? value.toFixed(0) : String(Number(value.toPrecision(3)));
  return kind === 'gap' || kind === 'worth' ? (100 * value).toFixed(1).replace('-', '−') : percent(value);
}

/** The figure with its interval. */
export function figureText(curve: Curve, { value, low, high }: Figure): string {
  if (curve.kind === 'mean' || low === null || high === null) return meanWithRange({ mean: value, low, high });
  if (curve.kind === 'worth') return pointsWithRange(value, low, high);
  if (curve.kind !== 'gap') return percentWithRange(value, { low, high });
  return `${shortText(curve, value)} points (${shortText(curve, low)}–${shortText(curve, high)})`;
}

/** The range to draw some figures in. It is at least a few intervals wide, so that noise does not look like a trend. */
export function spanOf(figures: readonly Figure[]): [least: number, most: number] {
  const values = figures.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const noise = Math.max(...figures.map(({ low, high }) => (high ?? 0) - (low ?? 0)));
  const padding = Math.max(0, 3 * noise - (most - least)) / 2;
  return [least - padding, most + padding];
}

const MOST_OPPONENTS_NAMED = 4;

/** What a reader must know to read a curve, a sentence each. */
export function notesOn({ axes, against, cells, skipped }: Sweep, curve: Curve | undefined, noun: Noun): string[] {
  const rivals = against.length > MOST_OPPONENTS_NAMED ? `${against.length} opponents` : listed(against);
  const [fewest, most] = [Math.min, Math.max].map((end) => end(...cells.map(({ games }) => games)));
  const leftOut = `${counted(skipped.length, ['cell is', 'cells are'])} left out.`;
  return [
    `${fewest < most ? 'At least ' : ''}${counted(fewest, noun)} a cell, on the same dice${rivals && `, against ${rivals}`}.`,
    ...axes.flatMap(({ key, pay }) => (pay === undefined ? [] : [`Points of ${key} are paid for with ${pay}.`])),
    ...(curve?.kind === 'gap' ? ['Noise widens a small gap, and its interval allows for that.'] : []),
    ...skipped.slice(0, 1).map(({ values, reason }) => `${leftOut} With ${settingsText(axes, values)}, ${reason}.`),
  ];
}
