import { RunError } from '../../base/errors.js';
import type { Plan } from '../../plan/plan.js';
import { looksOf } from '../../plan/precision.js';
import type { SeriesTotals } from '../../reports/changes/totals.js';
import { firstFew, listed } from '../../reports/format.js';
import { asShown, shownNamesOf } from '../../reports/shown-names.js';
import { measureGap } from '../compare/gap.js';
import { onFreshSeed, requestWarnings, totalsWarnings } from '../plans.js';
import { playUntilPrecise, type Session, whyGivenUp } from '../session.js';
import { flag, precisionFlag, type StudyKind, type StudyResult } from '../study.js';
import type { Axis } from './axes.js';
import { cellOf, curvesOf, type Figure, headlineOf, type SweepCell, sweepTotalsOf } from './cell.js';
import { type Curve, curveTitle, figureIn, figureText, settingsText } from './curves.js';
import { gridOf, type SkippedCell } from './grid.js';

interface SweepOptions {
  readonly vary: readonly string[];
  readonly pay?: readonly string[] | undefined;
  /** The curve that the verdict is about. */
  readonly show?: string | undefined;
  /** The half-width to reach for every entrant's score, in every cell. */
  readonly precision?: number | undefined;
}

export interface Sweep extends StudyResult {
  readonly axes: readonly Axis[];
  /** The name of the curve that the verdict is about. */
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
}

export const SWEEP: StudyKind<SweepOptions, Sweep> = {
  name: 'sweep',
  flagsOf: ({ vary, pay, show, precision }) => [
    ...flag('--vary', vary),
    ...flag('--pay', pay),
    ...flag('--show', show),
    ...precisionFlag(precision),
  ],
  async prepare(request, { vary, pay = [], show, precision }) {
    const grid = await gridOf(request, vary, pay);
    const plans = grid.cells.map(({ plan }) => plan);
    const curves = curvesOf(plans, show);
    const headline = headlineOf(curves, show);
    const looks = plans.map((plan) => (precision === undefined ? [plan.games] : looksOf(plan, precision)));
    const restyled = grid.axes.some(({ kind }) => kind === 'parameter');
    const perform = async (session: Session): Promise<Sweep> => {
      const most = looks.map((each) => each[each.length - 1]);
      session.expect(most.reduce((total, games) => total + games, 2 * most[0]));
      const tried = await session.map(grid.cells, ({ values, plan }, place) =>
        playCell(plan, looks[place], precision, session).then(
          (ledger): PlayedCell => ({ ledger, cell: cellOf(values, ledger) }),
          (error: unknown): SkippedCell => ({ values, reason: whyGivenUp(error) }),
        ),
      );
      const [played, endless] = [tried.filter((each) => 'cell' in each), tried.filter((each) => 'reason' in each)];
      if (played.length === 0) throw new RunError(`in every cell, ${endless[0].reason}; check that they can end`);
      return {
        ...(await findingOf(grid.axes, played, headline, session)),
        warnings: [...(restyled ? [] : requestWarnings(request, plans[0])), ...warningsOf(grid.axes, played)],
        axes: grid.axes,
        show: headline.name,
        against: plans[0].entrants.filter(({ against }) => against).map(({ label }) => label),
        curves,
        cells: played.map(({ cell }) => cell),
        skipped: [...endless, ...grid.skipped],
      };
    };
    return { plan: { ...plans[0], ruleChanges: grid.ruleChanges }, perform };
  },
};

async function playCell(
  plan: Plan,
  looks: readonly number[],
  precision: number | undefined,
  session: Session,
): Promise<SeriesTotals> {
  const ledger = sweepTotalsOf(plan);
  await playUntilPrecise(looks, precision ?? Infinity, async (games) => {
    await session.extendLedger(ledger, games);
    return Math.max(...cellOf([], ledger).entrants.map(({ low, high }) => (high - low) / 2));
  });
  return ledger;
}

/** Those of the first cell that has any. */
function warningsOf(axes: readonly Axis[], played: readonly PlayedCell[]): string[] {
  const troubled = played.filter(({ ledger }) => totalsWarnings(ledger).length > 0);
  const others = troubled.length > 1 ? ` ${troubled.length} cells have such warnings.` : '';
  return troubled
    .slice(0, 1)
    .map(({ cell, ledger }) => `With ${settingsText(axes, cell.values)}: ${totalsWarnings(ledger).join(' ')}${others}`);
}

interface PlayedCell {
  readonly cell: SweepCell;
  readonly ledger: SeriesTotals;
}

/** A cell that was picked for its figure, with that figure from fresh games. */
interface Extreme extends Figure {
  readonly values: readonly unknown[];
  /** The values of the other cells that were within noise of it, any of which another seed might have picked. */
  readonly ties: readonly (readonly unknown[])[];
}

interface Extremes {
  readonly lowest: Extreme;
  readonly highest: Extreme;
  /** Whether the highest is above the lowest beyond noise. */
  readonly significant: boolean;
}

type Retest = Record<'lowest' | 'highest', Omit<Extreme, 'ties'>> & Pick<Extremes, 'significant'>;

async function findingOf(
  axes: readonly Axis[],
  played: readonly PlayedCell[],
  curve: Curve,
  session: Session,
): Promise<{ verdict: string; extremes: Extremes | null }> {
  const title = curveTitle(asShown({ ...curve, shownNames: shownNamesOf(played[0].ledger.plan) }));
  const ranked = played
    .flatMap((each) => {
      const figure = figureIn(each.cell, curve);
      return figure === undefined ? [] : [{ ...each, figure }];
    })
    .sort((a, b) => a.figure.value - b.figure.value);
  if (ranked.length < 2) return { verdict: `${title} is in fewer than two cells.`, extremes: null };
  const ends = [ranked[0], ranked[ranked.length - 1]];
  if (ends[0].figure.value === ends[1].figure.value) {
    return { verdict: `${title} is the same in every cell: ${figureText(curve, ends[0].figure)}.`, extremes: null };
  }
  const games = Math.max(...ends.map(({ cell }) => cell.games));
  session.expect(2 * games);
  const fresh = await (curve.kind === 'gap' ? gapsAgain(ends, games, session) : again(ends, games, curve, session));
  if (fresh === null) return { verdict: `${title} rests on too few games to say whether it moves.`, extremes: null };
  const [lowTies, highTies] = ends.map((end) =>
    ranked
      .filter((each) => !ends.includes(each) && overlap(noiseIn(each, curve), noiseIn(end, curve)))
      .map(({ cell }) => cell.values),
  );
  const extremes = {
    lowest: { ...fresh.lowest, ties: lowTies },
    highest: { ...fresh.highest, ties: highTies },
    significant: fresh.significant,
  };
  const [lowest, highest] = [extremes.lowest, extremes.highest].map(
    (end) => `${figureText(curve, end)} with ${settingsText(axes, end.values)}`,
  );
  const verdict = extremes.significant
    ? `${title} runs from ${lowest} to ${highest}, both measured again on fresh games.${tiesInWords(axes, extremes)}`
    : `${title} is ${lowest}, and ${highest}, on fresh games. These two looked the furthest apart, but their difference is within noise.`;
  return { verdict, extremes };
}

/** A gap's own interval also allows for the pick of its ends, which flatters two cells alike and so is left out here. */
function noiseIn({ cell, figure }: PlayedCell & { figure: Figure }, { kind }: Curve): Figure {
  if (kind !== 'gap') return figure;
  const ends = cell.entrants.filter(({ label }) => label === cell.gap?.best || label === cell.gap?.worst);
  const half = Math.hypot(...ends.map(({ low, high }) => (high - low) / 2));
  return { value: figure.value, low: figure.value - half, high: figure.value + half };
}

const overlap = (one: Figure, other: Figure): boolean =>
  (one.low ?? -Infinity) <= (other.high ?? Infinity) && (other.low ?? -Infinity) <= (one.high ?? Infinity);

function tiesInWords(axes: readonly Axis[], extremes: Extremes): string {
  const sentences = (['lowest', 'highest'] as const).map((end) => {
    const { values, ties } = extremes[end];
    const cells = [values, ...ties].map((each) => settingsText(axes, each));
    const named = listed(firstFew(axes.length > 1 ? cells.map((cell) => `(${cell})`) : cells));
    return ties.length === 0 ? '' : ` ${named} tie for the ${end}, within noise.`;
  });
  return sentences.join('');
}

async function gapsAgain(ends: readonly PlayedCell[], games: number, session: Session): Promise<Retest | null> {
  const ledgers = ends.map(({ ledger }) => ledger);
  const change = await measureGap(ledgers, games, session);
  if (change === null) return null;
  const [lowest, highest] = [change.before, change.after].map(({ gap, low, high }, end) => ({
    values: ends[end].cell.values,
    value: gap,
    low,
    high,
  }));
  return { lowest, highest, significant: change.low > 0 };
}

async function again(
  ends: readonly PlayedCell[],
  games: number,
  curve: Curve,
  session: Session,
): Promise<Retest | null> {
  const [lowest, highest] = await session.map(ends, async ({ cell: { values }, ledger }) => {
    const fresh = await session.extendLedger(sweepTotalsOf(onFreshSeed(ledger.plan)), games);
    const figure = figureIn(cellOf(values, fresh), curve);
    return figure && { values, ...figure };
  });
  if (lowest?.high == null || highest?.low == null) return null;
  return { lowest, highest, significant: lowest.high < highest.low };
}
