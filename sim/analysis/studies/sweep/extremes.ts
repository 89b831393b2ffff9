import type { Ledger } from '../../changes/ledger.js';
import { firstFew, listed } from '../../format.js';
import { asShown, shownNamesOf } from '../../shown-names.js';
import { measureGap } from '../compare/gap.js';
import { onFreshSeed } from '../edited.js';
import type { Session } from '../session.js';
import type { Axis } from './axes.js';
import { type Cell, cellOf, type Figure } from './cell.js';
import { type Curve, curveTitle, figureIn, figureText, settingsText } from './curves.js';
import { ledgerOf } from './headline.js';

export interface PlayedCell {
  readonly cell: Cell;
  readonly ledger: Ledger;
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

type Retest = Record<'lowest' | 'highest', Omit<Extreme, 'ties'>> & Pick<Extremes, 'significant'>;

export async function findingOf(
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
    const fresh = await session.extendLedger(ledgerOf(onFreshSeed(ledger.plan)), games);
    const figure = figureIn(cellOf(values, fresh), curve);
    return figure && { values, ...figure };
  });
  if (lowest?.high == null || highest?.low == null) return null;
  return { lowest, highest, significant: lowest.high < highest.low };
}
