// What does a number do? Plays every value of one or two keys, then measures the two ends again.

import { needsNetworks } from '../../../workers/learn-ahead.js';
import { InputError, RunError } from '../../base/errors.js';
import { unknown } from '../../base/suggestions.js';
import type { Plan } from '../../plan/plan.js';
import { looksOf } from '../../plan/precision.js';
import { playersAlike } from '../../reports/changes/changes.js';
import { flagSeries, measureSeries, outcomeSeries, SCORE, WORTH, worthSeries } from '../../reports/changes/series.js';
import { SeriesTotals } from '../../reports/changes/totals.js';
import { counted, firstFew, listed, percent, valueWord } from '../../reports/format.js';
import { asShown, shownNamesOf } from '../../reports/shown-names.js';
import { Tally } from '../../reports/tally.js';
import { bar, cyan, dim, lines, paragraphs, section, table } from '../../reports/terminal.js';
import { pairedScoreDifference } from '../../stats/differences.js';
import { meanOf, scoreInterval, zFor } from '../../stats/intervals.js';
import { hasGap, measureGap } from '../gap.js';
import { LUCK_OF_TRAINING, onFreshSeed, requestWarnings, scoreOf, totalsWarnings } from '../plans.js';
import { playUntilPrecise, type Session, whyGivenUp } from '../session.js';
import type { Study, StudyKind } from '../study.js';
import { edgeText, labelsIn, notesOnPlayers, PLAYERS, type PlayerCount, scoreIn, tablesOf } from './by-players.js';
import type { SweepOptions } from './command.js';
import { byPlayersOf } from './even-shares.js';
import { gridOf } from './grid.js';
import {
  type Axis,
  type CellEntrant,
  type Curve,
  curveTitle,
  type Extreme,
  type Extremes,
  entrantCurve,
  type Figure,
  figureIn,
  figureText,
  GAP_CURVE,
  isEntrant,
  isSeen,
  notesOn,
  type SkippedCell,
  type Sweep,
  type SweepCell,
  settingsText,
  shortText,
  spanOf,
} from './result.js';

export const SWEEP: StudyKind<SweepOptions, Sweep> = {
  print: printSweep,
  adapts: true,
  async prepare(request, { vary = [], pay = [], show, precision }) {
    const grid = await gridOf(request, vary, pay);
    const plans = grid.cells.map(({ plan }) => plan);
    const usual = curvesOf(plans, show);
    // Which options there are is known only once games are played.
    const isWorth = show?.startsWith(WORTH) && !usual.some((curve) => goesBy(curve, show));
    const asked = isWorth ? [{ name: `${show}`.slice(WORTH.length), where: `--show ${show}` }] : [];
    if (!isWorth) headlineOf(usual, show);
    const looks = plans.map((plan) => (precision === undefined ? [plan.games] : looksOf(plan, precision)));
    const restyled = grid.axes.some(({ kind }) => kind === 'parameter');
    const variesSeats = grid.axes.some(({ kind }) => kind === 'seats');
    const perform = async (session: Session): Promise<Sweep> => {
      const most = looks.map((each) => each[each.length - 1]);
      session.expect(most.reduce((total, games) => total + games, variesSeats ? 0 : 2 * most[0]));
      const learns = await needsNetworks(plans[0]);
      const measured = await session.askingWorths(await session.adaptedInTurn(plans), asked);
      const curves = curvesOf(measured.plans, show);
      const worths = curves.filter(({ kind }) => kind === 'worth');
      if (worths.length > 1) throw new InputError(`--show ${show}: a sweep draws the worth of one option; name it`);
      const headline = worths[0] ?? headlineOf(curves, show);
      const tried = await session.map(measured.plans, (plan, place) => {
        const { values } = grid.cells[place];
        // Pooling identical entrants takes a tally, which knows when they shared a game.
        const tally = variesSeats ? new Tally(plan) : undefined;
        return playCell(plan, looks[place], precision, session, tally).then(
          (totals): PlayedCell => ({ totals, tally, cell: cellOf(values, totals) }),
          (error: unknown): SkippedCell => ({ values, reason: whyGivenUp(error) }),
        );
      });
      const [played, endless] = [tried.filter((each) => 'cell' in each), tried.filter((each) => 'reason' in each)];
      if (played.length === 0) throw new RunError(`in every cell, ${endless[0].reason}; check that they can end`);
      const tallied = played.flatMap(({ cell: { values }, tally }) => (tally ? { values, tally } : []));
      const byPlayers = variesSeats ? byPlayersOf(grid.axes, tallied) : undefined;
      const verdict = show === undefined && byPlayers?.verdict;
      return {
        ...(verdict ? { verdict, extremes: null } : await findingOf(grid.axes, played, headline, session)),
        warnings: [
          ...grid.warnings,
          ...measured.warnings,
          ...(learns ? [LUCK_OF_TRAINING] : []),
          ...(restyled ? [] : requestWarnings(request, plans[0])),
          ...warningsOf(grid.axes, played),
        ],
        axes: grid.axes,
        show: headline.name,
        against: plans[0].entrants.filter(({ against }) => against).map(({ label }) => label),
        curves,
        cells: played.map(({ cell }) => cell),
        skipped: [...endless, ...grid.skipped],
        ...(byPlayers && { byPlayers }),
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
  tally: Tally | undefined,
): Promise<SeriesTotals> {
  const totals = sweepTotalsOf(plan);
  await playUntilPrecise(looks, precision ?? Infinity, async (games) => {
    for await (const batch of session.batches(plan, totals.games, games)) {
      totals.add(batch);
      tally?.add(batch);
    }
    return Math.max(...cellOf([], totals).entrants.map(({ low, high }) => (high - low) / 2));
  });
  return totals;
}

/** Those of the first cell that has any. */
function warningsOf(axes: readonly Axis[], played: readonly PlayedCell[]): string[] {
  const troubled = played.filter(({ totals }) => totalsWarnings(totals).length > 0);
  const others = troubled.length > 1 ? ` ${troubled.length} cells have such warnings.` : '';
  return troubled
    .slice(0, 1)
    .map(({ cell, totals }) => `With ${settingsText(axes, cell.values)}: ${totalsWarnings(totals).join(' ')}${others}`);
}

interface PlayedCell {
  readonly cell: SweepCell;
  readonly totals: SeriesTotals;
  readonly tally: Tally | undefined;
}

type Retest = Record<'lowest' | 'highest', Omit<Extreme, 'ties'>> & Pick<Extremes, 'significant'>;

async function findingOf(
  axes: readonly Axis[],
  played: readonly PlayedCell[],
  curve: Curve,
  session: Session,
): Promise<{ verdict: string; extremes: Extremes | null }> {
  const title = curveTitle(asShown({ ...curve, shownNames: shownNamesOf(played[0].totals.plan) }));
  const ranked = played
    .flatMap((each) => {
      const figure = figureIn(each.cell, curve);
      return figure === undefined ? [] : [{ ...each, figure }];
    })
    .sort((a, b) => a.figure.value - b.figure.value);
  if (ranked.length < 2) return { verdict: `${title} has a value in fewer than two cells.`, extremes: null };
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
  const change = await measureGap([ends[0].totals, ends[1].totals], games, session);
  if (change === null) return null;
  const [lowest, highest] = [change.before, change.after].map(({ gap: value, low, high }, end) => {
    return { values: ends[end].cell.values, value, low, high };
  });
  return { lowest, highest, significant: change.low > 0 };
}

async function again(ends: PlayedCell[], games: number, curve: Curve, session: Session): Promise<Retest | null> {
  const [lowest, highest] = await session.map(ends, async ({ cell: { values }, totals }) => {
    const fresh = await session.extend(sweepTotalsOf(onFreshSeed(totals.plan)), games);
    const figure = figureIn(cellOf(values, fresh), curve);
    return figure && { values, ...figure };
  });
  if (lowest?.high == null || highest?.low == null) return null;
  return { lowest, highest, significant: lowest.high < highest.low };
}

const BAR_WIDTH = 24;
const MOST_CURVES = 30;
const HEIGHTS = [...'▁▂▃▄▅▆▇█'];
const SHADES = [...' ░▒▓█'];

function printSweep(study: Study<Sweep>): string {
  const { axes, curves, cells, byPlayers, noun, verdict } = study;
  if (byPlayers === undefined) return printCurves(study);
  const title = `${byPlayers.rows === 'seats' ? 'Seat' : 'Entrant'} by player count`;
  const grids = paragraphs(...tablesOf(byPlayers).map(([setting, counts]) => countTable(setting, counts)));
  const body = lines(grids, dim(lines(...notesOnPlayers(byPlayers))));
  if (verdict !== byPlayers.verdict)
    return paragraphs(section(title, lines(body, byPlayers.verdict)), printCurves(study));
  const play = curves.filter((curve) => !['gap', 'score'].includes(curve.kind) && isSeen(cells, curve));
  return paragraphs(
    section(title, lines(body, dim(lines(...notesOn(study, undefined, noun))))),
    axes.length === 1 ? section('How it plays', sparklines(study, play)) : undefined,
  );
}

/** Each count has a column for the score, and one for its distance from an even share. */
function countTable(setting: string, counts: readonly PlayerCount[]): string {
  const rows = labelsIn(counts).map((label) => [
    label,
    ...counts.flatMap((count) => {
      const figure = scoreIn(count, label);
      const edge = figure?.fromEven ? `${edgeText(figure.fromEven)}${figure.fromEven.significant ? '' : '  '}` : '';
      return [figure ? percent(figure.score) : dim('·'), edge];
    }),
  ]);
  const evens = [dim('An even share'), ...counts.flatMap(({ even }) => [dim(percent(even)), ''])];
  const head = [setting, ...counts.flatMap(({ seats }) => [counted(seats, PLAYERS), ''])];
  return table(
    `l${'rr'.repeat(counts.length)}`,
    head,
    counts.some(({ even }) => even !== null) ? [evens, ...rows] : rows,
  );
}

function printCurves(study: Study<Sweep>): string {
  const { axes, curves, cells, show, noun } = study;
  const headline = curves.find(({ name }) => name === show) as Curve;
  const title = headline.kind === 'score' ? `Score of ${headline.label}` : headline.label;
  const notes = dim(lines(...notesOn(study, headline, noun)));
  if (axes.length === 2) return section(title, lines(heatmap(study, headline), notes)) as string;
  const others = curves.filter((curve) => curve !== headline && isSeen(cells, curve));
  const [scores, play] = [others.filter(isEntrant), others.filter((curve) => !isEntrant(curve))];
  return paragraphs(
    section(title, lines(bars(study, headline), notes)),
    section('Scores', sparklines(study, scores)),
    section('How it plays', sparklines(study, play)),
  );
}

/** Gives each figure one of some signs, by where it lies among them all. */
function signsFor(figures: readonly (Figure | undefined)[], signs: readonly string[]): (figure: Figure) => string {
  const [least, most] = spanOf(figures.filter((figure) => figure !== undefined));
  return ({ value }) => signs[Math.round((most > least ? (value - least) / (most - least) : 0.5) * (signs.length - 1))];
}

function bars({ axes, cells }: Sweep, curve: Curve): string {
  const longest = Math.max(...cells.map((cell) => figureIn(cell, curve)?.value ?? 0), Number.MIN_VALUE);
  const rows = cells.map((cell) => {
    const figure = figureIn(cell, curve);
    const build = axes[0].kind === 'stat' ? cell.entrants.find(({ label }) => label === curve.label)?.build : '';
    const { gap } = cell;
    const aside = curve.kind === 'gap' && gap ? `${gap.best} over ${gap.worst}` : (build?.split(' + ')[0] ?? '');
    const drawn = bar(Math.max(0, figure?.value ?? 0) / longest, BAR_WIDTH);
    return [valueWord(cell.values[0]), figure ? figureText(curve, figure) : dim('·'), drawn, dim(aside)];
  });
  return table('rrll', [axes[0].key, '', '', ''], rows);
}

function sparklines({ axes: [{ key }], cells }: Sweep, curves: readonly Curve[]): string | undefined {
  if (curves.length === 0) return undefined;
  const width = cells.length <= 12 ? 2 : 1;
  const rows = curves.slice(0, MOST_CURVES).map((curve) => {
    const figures = cells.map((cell) => figureIn(cell, curve));
    const sign = signsFor(figures, HEIGHTS);
    const [first, last] = [figures[0], figures.at(-1)].map((end) => (end ? figureText(curve, end) : dim('·')));
    const line = figures.map((figure) => (figure ? sign(figure) : ' ').repeat(width)).join('');
    return [curve.label, first, cyan(line), last];
  });
  const [first, last] = [cells[0], cells[cells.length - 1]].map(({ values }) => `${key}=${valueWord(values[0])}`);
  const hidden = curves.length - rows.length;
  return lines(table('lrll', ['', first, '', last], rows), hidden > 0 ? dim(`… and ${hidden} more, in --json`) : '');
}

function heatmap({ axes: [down, across], cells }: Sweep, curve: Curve): string {
  const byValues = new Map(cells.map((cell) => [JSON.stringify(cell.values), figureIn(cell, curve)]));
  const figures = [...byValues.values()].filter((figure) => figure !== undefined);
  const shade = signsFor(figures, SHADES);
  const rows = down.values.map((row) => [
    valueWord(row),
    ...across.values.map((column) => {
      const figure = byValues.get(JSON.stringify([row, column]));
      return figure ? `${shortText(curve, figure.value)} ${cyan(shade(figure).repeat(2))}` : dim('·   ');
    }),
  ]);
  const head = [`${down.key} ↓ ${across.key} →`, ...across.values.map((value) => `${valueWord(value)}   `)];
  const margins = figures.map(({ value, low, high }) => Math.max(value - (low ?? value), (high ?? value) - value));
  const margin = Math.max(0, ...margins);
  const within = curve.kind === 'mean' ? shortText(curve, margin) : `${(100 * margin).toFixed(1)} points`;
  return lines(table('r'.repeat(head.length), head, rows), dim(`Each figure is within ±${within}.`));
}

// From a plan's totals to a cell's figures, and the curves that the cells can have.

function cellOf(values: readonly unknown[], totals: SeriesTotals): SweepCell {
  const entrants = totals.field.map((place): CellEntrant => {
    const { label, build, strategy } = totals.plan.entrants[place];
    return { label, build, strategy, ...scoreOf(totals.moments(SCORE, place)) };
  });
  const figures = totals.series
    .filter(({ perEntrant }) => !perEntrant)
    .flatMap(({ name, kind }) => {
      const moments = totals.moments(name);
      const intervalOf = kind === 'mean' ? meanOf : kind === 'worth' ? pairedScoreDifference : scoreInterval;
      const { low, high } = intervalOf(moments);
      return moments.count === 0 ? [] : [[name, { value: moments.sum / moments.count, low, high }]];
    });
  return { values, games: totals.games, entrants, gap: gapOf(totals, entrants), figures: Object.fromEntries(figures) };
}

/** Noise widens the gap that is seen, so its interval comes from scores' intervals that all hold together. */
function gapOf(totals: SeriesTotals, entrants: readonly CellEntrant[]): SweepCell['gap'] {
  const ranked = entrants.filter(({ games }) => games > 0).sort((a, b) => Number(b.score) - Number(a.score));
  if (!hasGap(totals) || ranked.length === 0) return null;
  const [best, worst] = [ranked[0], ranked[ranked.length - 1]];
  const z = zFor(1 - 0.05 / entrants.length);
  const intervals = totals.field.map((place) => scoreInterval(totals.moments(SCORE, place), z));
  const [lows, highs] = [intervals.map(({ low }) => low), intervals.map(({ high }) => high)];
  return {
    value: Number(best.score) - Number(worst.score),
    low: Math.max(0, Math.max(...lows) - Math.min(...highs)),
    high: Math.max(...highs) - Math.min(...lows),
    best: best.label,
    worst: worst.label,
  };
}

const sweepTotalsOf = (plan: Plan): SeriesTotals =>
  new SeriesTotals(plan, [...outcomeSeries(plan), ...measureSeries(plan), ...flagSeries(plan), ...worthSeries(plan)]);

/** Every curve that any of the plans has. The first is the one that says most about the balance. */
function curvesOf(plans: readonly Plan[], show?: string): Curve[] {
  const cellTotals = plans.map(sweepTotalsOf);
  const entrants = cellTotals.flatMap(({ plan, field }) =>
    field.map((place) => entrantCurve(plan.entrants[place].label)),
  );
  const others = cellTotals
    .flatMap(({ series }) => series)
    .flatMap(({ name, label, kind, perEntrant }) =>
      perEntrant ? [] : [{ name, label, kind: kind === 'when' ? 'share' : kind } as const],
    );
  // Players who are all alike score alike, so only their seats can differ.
  const alike = cellTotals.every((totals) => totals.plan.seats > 1 && playersAlike(totals));
  const scores = [...(alike || cellTotals.some(hasGap) ? [GAP_CURVE] : []), ...entrants];
  const curves = [...scores.filter((curve) => !alike || goesBy(curve, show)), ...others];
  return [...new Map(curves.map((curve) => [curve.name, curve])).values()];
}

const short = ({ name }: Curve): string =>
  /^(seats|scoreWhen|worth)\./.test(name) ? name : name.replace(/^[^.]*\./, '');

/** A curve goes by its name, with or without the first part. */
const goesBy = (curve: Curve, show: string | undefined): boolean => curve.name === show || short(curve) === show;

function headlineOf(curves: readonly Curve[], show: string | undefined): Curve {
  if (show === undefined) return curves[0];
  const curve = curves.find(({ name }) => name === show) ?? curves.find((each) => short(each) === show);
  if (curve !== undefined) return curve;
  const choices = [...curves.filter((each) => !isEntrant(each)), ...curves.filter(isEntrant)]
    .map(short)
    .concat(`${WORTH}OPTION`);
  throw new InputError(`--show: ${unknown('figure', show, choices)}`);
}
