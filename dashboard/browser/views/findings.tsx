// A card for each kind of finding. `findings/report.tsx` lays them out.
import type { VNode } from 'preact';
import { pick } from '../../../sim/base/key-paths.js';
import type { FindingName, Findings } from '../../../sim/reports/findings/findings.js';
import { byScore, capitalised, percent, pointsWithRange } from '../../../sim/reports/format.js';
import type { Interval } from '../../../sim/stats/intervals.js';
import { type Bar, Bars, rateBar, shareBar } from '../charts/bars.js';
import type { Columns } from '../charts/columns.js';
import { Chart } from '../charts/drawing.js';
import { Lines } from '../charts/lines.js';
import { COLOUR, pointsTick, seriesAt } from '../charts/style.js';
import type { BalanceProps } from './balance/field.js';

const MOST_BARS = 16;
/** With more moves of a point than this, those within noise are in the table only. */
const FEW_MOVES = 6;
const LEAST_SHARE_DRAWN = 0.05;
/** Most findings widen their intervals to hold all at once. */
const RANGE = { heading: 'Range' };
const SIDES_BEHIND = ['side behind', 'sides behind'] as const;

/** A finding's figures, for its table and its download, and a chart of them if one helps. */
interface Figure {
  readonly name: string;
  readonly records: readonly object[];
  readonly columns?: Columns;
  draw?(): VNode | null;
}

function pointsBar(label: string, value: number, { low, high }: Interval): Bar {
  const tip = `${label}\n${pointsWithRange(value, low, high)}`;
  return { label, value, low, high, text: (100 * value).toFixed(1), tip };
}

function barsOf(bars: readonly Bar[], axis: string, options: Partial<Parameters<typeof Bars>[0]> = {}): VNode {
  const cut = bars.length > MOST_BARS ? ` (${MOST_BARS} of ${bars.length})` : '';
  return <Bars bars={bars.slice(0, MOST_BARS)} axis={axis + cut} {...options} />;
}

/** A finding that is not here is shown as its sentences alone. */
const FIGURES: Partial<Record<FindingName, (findings: Findings, props: BalanceProps) => Figure>> = {
  dominance: ({ dominance: { dominated } }) => ({
    name: 'dominated',
    records: dominated,
    columns: { by: { heading: 'Dominated by' }, opponent: { heading: 'Closest against' }, low: RANGE },
    draw() {
      const bars = dominated.map((each) => {
        const bar = pointsBar(each.entrant, each.gap, each);
        return { ...bar, tip: `${bar.tip} behind ${each.by}`, colour: COLOUR.below };
      });
      return barsOf(bars, 'Points behind, at its closest', { tick: pointsTick });
    },
  }),

  counters: ({ counters: { best, answers, upsets } }, { gamesLink }) => ({
    name: 'counters',
    records: [
      ...(answers.length > 0 ? answers : best).map((each) => ({
        kind: 'best',
        ...pick(each, 'entrant', 'counter', 'score', 'low', 'high', 'games'),
      })),
      ...upsets.map((each) => ({ kind: 'upset', ...each })),
    ],
    columns: { score: { heading: "The counter's score" }, low: RANGE },
    draw() {
      const opposed = answers.length > 0;
      const bars = byScore(opposed ? answers : best).map((each) => ({
        ...shareBar(`${each.counter} v ${each.entrant}`, each.score, each),
        href: gamesLink({ entrant: each.counter, opponent: each.entrant }),
      }));
      if (opposed) return barsOf(bars, 'Score');
      return barsOf(bars, 'Head-to-head score, with any rest shared', { baseline: 0.5 });
    },
  }),

  cycles: ({ cycles: { found } }) => ({
    name: 'cycles',
    records: found.flatMap((links, cycle) => links.map((link) => ({ cycle: cycle + 1, ...link }))),
    columns: { score: { heading: "The winner's score" }, low: RANGE },
    draw() {
      const bars = found[0].map((link) => shareBar(`${link.winner} v ${link.loser}`, link.score, link));
      return barsOf(bars, 'Score, round the surest cycle', { baseline: 0.5 });
    },
  }),

  mix: ({ mix: { entrants, against } }) => ({
    name: 'nash-mix',
    records: [
      ...entrants.map((each) => ({ ...each, against: false })),
      ...against.map((each) => ({ ...each, against: true })),
    ],
    columns: {
      share: { heading: 'Share of picks' },
      low: RANGE,
      against: { heading: 'An opponent', hidden: against.length === 0 },
    },
    draw() {
      const possible = entrants
        .filter(({ share, high }) => share > 0 || high >= LEAST_SHARE_DRAWN)
        .sort((a, b) => b.share - a.share || b.high - a.high);
      const bars = possible.map((each) => shareBar(each.entrant, each.share, each));
      return bars.length < 2 ? null : barsOf(bars, 'Share of picks');
    },
  }),

  statWorth: ({ statWorth: { moves } }) => ({
    name: 'stat-worth',
    records: moves,
    columns: {
      change: { heading: 'Points of score', unit: 'points' },
      low: RANGE,
      method: { heading: 'Measured by' },
      sample: { heading: 'Pairs or builds' },
    },
    draw() {
      const bars = moves
        .filter(({ significant }) => significant || moves.length <= FEW_MOVES)
        .map((move) => ({
          ...pointsBar(`${move.from} → ${move.to}`, move.change, move),
          colour: move.significant ? COLOUR.above : COLOUR.neutral,
        }));
      const hasGrey = bars.some(({ colour }) => colour === COLOUR.neutral);
      return barsOf(bars, `Points of score${hasGrey ? '; grey is within noise' : ''}`, { tick: pointsTick });
    },
  }),

  rareActions: ({ rareActions: { actions } }) => ({
    name: 'rare-actions',
    records: actions,
    columns: {
      side: { heading: 'Whose', hidden: actions.every(({ side }) => side === null) },
      mean: { heading: 'Times chosen, per side' },
      low: RANGE,
      share: { heading: 'Share of choices' },
    },
  }),

  pacing({ pacing: { percentiles, early, comebacks } }, { balance, gamesLink }) {
    const behind = comebacks?.perSide ?? comebacks;
    const rates = [
      early && { label: 'Very early finish', rate: early, games: { to: early.under } },
      behind && { label: 'Won from behind', rate: behind.won, games: { having: 'comeback=won' } },
      behind?.drawn.count && { label: 'Drawn from behind', rate: behind.drawn, games: { having: 'comeback=drawn' } },
    ].flatMap((each) => (each && each.rate.of > 0 ? [each] : []));
    const { noun } = balance.description;
    const bars = rates.map(({ label, rate, games }) => {
      const counts = comebacks?.perSide && rate !== early ? SIDES_BEHIND : noun;
      return rateBar(label, rate, counts, gamesLink(games));
    });
    return {
      name: 'pacing',
      records: [
        ...percentiles.map(({ percentile, ...rest }) => ({ figure: `${percentile}th percentile of length`, ...rest })),
        ...rates.map(({ label, rate: { rate, low, high } }) => ({ figure: label, value: rate, low, high })),
      ],
      columns: { value: { unit: (row) => (row < percentiles.length ? 'number' : 'share') } },
      draw: () => (bars.length === 0 ? null : barsOf(bars, 'How often, when it could happen')),
    };
  },

  decided: ({ decided: { points } }, { balance: { description } }) => ({
    name: 'decided',
    records: points.map(({ when, ...rest }) => ({
      when,
      ...pick(rest, 'share', 'count', 'of', 'rate', 'low', 'high'),
    })),
    columns: {
      share: { hidden: true },
      count: { heading: 'The leader won' },
      rate: { heading: 'The leader goes on to win' },
    },
    draw() {
      const byClock = points[0].time !== null;
      const drawn = points.map((point, place) => {
        const { tip } = rateBar(`Leader ${point.when}`, point, description.noun);
        return { ...point, tip, at: place };
      });
      const tick = (at: number): string => `${points[at].time ?? percent(points[at].share, 0)}`;
      const axis = byClock ? `${capitalised(description.clock?.[1] ?? '')} played` : 'Share of its length played';
      const lines = [{ ...seriesAt(0, 'Leader'), points: drawn }];
      return <Lines lines={lines} axis={axis} share="The leader goes on to win" whole tick={tick} />;
    },
  }),
};

interface FindingProps extends BalanceProps {
  readonly name: FindingName;
  readonly findings: Findings;
  /** For one whose chart the page has already. */
  readonly wordsOnly?: boolean;
  /** Of any words that the page uses here for the first time. */
  readonly meanings?: string;
}

/** A finding, with a chart where there are figures to draw. */
export function FindingCard({ name, findings, wordsOnly, meanings, ...props }: FindingProps): VNode {
  const { heading, sentences } = findings[name];
  const note = [findings[name].note, meanings].filter(Boolean).join(' ');
  const [finding, ...rest] = sentences;
  const more = rest.map((sentence) => <p key={sentence}>{sentence}</p>);
  const figure = FIGURES[name]?.(findings, props);
  if (wordsOnly || !figure?.records.length)
    return (
      <figure class="card" data-finding={name}>
        <span class="topic">{heading}</span>
        <h2>{finding}</h2>
        {more}
        {note && <figcaption>{note}</figcaption>}
      </figure>
    );
  const { draw, ...table } = figure;
  return (
    <Chart {...table} topic={heading} finding={finding} note={note}>
      {more}
      {draw?.()}
    </Chart>
  );
}
