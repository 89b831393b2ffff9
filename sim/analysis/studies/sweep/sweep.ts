import { RunError } from '../../../engine/errors.js';
import type { Plan } from '../../../plan/plan.js';
import { looksOf } from '../../../plan/precision.js';
import type { Ledger } from '../../changes/ledger.js';
import { flag, precisionFlag } from '../command.js';
import { whyGivenUp } from '../nothing-ends.js';
import type { Session } from '../session.js';
import type { Finding, StudyKind } from '../study.js';
import { playUntilPrecise } from '../until-precise.js';
import { ledgerWarnings, requestWarnings } from '../warnings.js';
import type { Axis } from './axes.js';
import { type Cell, cellOf } from './cell.js';
import { type Curve, settingsText } from './curves.js';
import { type Extremes, findingOf, type PlayedCell } from './extremes.js';
import { gridOf, type SkippedCell } from './grid.js';
import { curvesOf, headlineOf, ledgerOf } from './headline.js';

export interface SweepOptions {
  readonly vary: readonly string[];
  readonly pay?: readonly string[] | undefined;
  /** The curve that the verdict is about. */
  readonly show?: string | undefined;
  /** The half-width to reach for every entrant's score, in every cell. */
  readonly precision?: number | undefined;
}

export interface Sweep extends Finding {
  readonly axes: readonly Axis[];
  /** The name of the curve that the verdict is about. */
  readonly show: string;
  /** The lowest and highest cells of that curve, measured again on fresh games. `null` if there is no telling them apart. */
  readonly extremes: Extremes | null;
  /** Those that the field played against, if it did not play among itself. */
  readonly against: readonly string[];
  readonly curves: readonly Curve[];
  /** The first axis changes slowest. */
  readonly cells: readonly Cell[];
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
): Promise<Ledger> {
  const ledger = ledgerOf(plan);
  await playUntilPrecise(looks, precision ?? Infinity, async (games) => {
    await session.extendLedger(ledger, games);
    return Math.max(...cellOf([], ledger).entrants.map(({ low, high }) => (high - low) / 2));
  });
  return ledger;
}

/** Those of the first cell that has any. */
function warningsOf(axes: readonly Axis[], played: readonly PlayedCell[]): string[] {
  const troubled = played.filter(({ ledger }) => ledgerWarnings(ledger).length > 0);
  const others = troubled.length > 1 ? ` ${troubled.length} cells have such warnings.` : '';
  return troubled
    .slice(0, 1)
    .map(({ cell, ledger }) => `With ${settingsText(axes, cell.values)}: ${ledgerWarnings(ledger).join(' ')}${others}`);
}
