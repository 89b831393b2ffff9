import type { VNode } from 'preact';
import { pick } from '../../../../sim/base/key-paths.js';
import { byScore, counted, percent } from '../../../../sim/reports/format.js';
import type { ExactOdds, ScoredOdds } from '../../../../sim/runs/exact-odds.js';
import { Bars, shareBar } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { Heatmap } from '../../charts/heatmap.js';
import { changed } from '../../location.js';
import { scoreOver } from '../../words.js';
import { type Balance, bothEnds, evenShare, leftOut } from '../balance/field.js';
import { scoreAxis } from '../balance/standing-charts.js';

interface OddsProps {
  readonly odds: ExactOdds;
  readonly balance: Balance;
}

const exactly = (share: number): string => percent(share, 2);
export const pointsOf = (share: number): string => (100 * share).toFixed(2);

const inFull = ({ score, win, draw, loss }: ScoredOdds): string =>
  `Exact score ${exactly(score)}: wins ${exactly(win)}, draws ${exactly(draw)}, loses ${exactly(loss)}`;

export function exactRange(odds: ExactOdds): string {
  const field = byScore(odds.entrants);
  const [best, worst] = [field[0], field[field.length - 1]];
  if (field.length === 1) return `${best.label} scores ${exactly(best.score)}`;
  if (exactly(best.score) === exactly(worst.score)) return `Every entrant scores ${exactly(best.score)}`;
  return `Exact scores run from ${exactly(worst.score)}, for ${worst.label}, to ${exactly(best.score)}, for ${best.label}`;
}

/** Says nothing where sides keep their seats, or the seat makes no difference. */
export function seatAdvantage({ matchups }: ExactOdds): string {
  if (matchups[0].bySeat.length < 2) return '';
  const scores = matchups.flatMap(({ bySeat }) => bySeat.map(({ seat, score }) => (seat === 0 ? score : 1 - score)));
  const first = exactly(scores.reduce((sum, score) => sum + score) / scores.length);
  return first === exactly(0.5) ? '' : ` The first seat scores ${first}.`;
}

export function BesideChart({ odds, balance }: OddsProps): VNode {
  const simulated = new Map(balance.entrants.map((each) => [each.label, each]));
  const field = byScore(odds.entrants).map((exact) => ({
    exact,
    played: simulated.get(exact.label) as Balance['entrants'][0],
  }));
  const tested = field.filter(({ played }) => played.games > 0);
  const inside = tested.filter(({ exact: { score }, played }) => score >= played.low && score <= played.high).length;
  const bars = bothEnds(field).map(({ exact, played }) => ({
    ...shareBar(exact.label, played.score, played),
    mark: exact.score,
    text: `${percent(played.score)} ◆ ${exactly(exact.score)}`,
    tip: `${exact.label}\n${inFull(exact)}\nSimulated ${scoreOver(played, odds.description.noun)}`,
  }));
  return (
    <Chart
      name="exact-scores"
      topic="Simulated and exact"
      finding={`The simulation's interval holds the exact score for ${inside} of ${counted(tested.length, ['entrant', 'entrants'])}`}
      note={`A bar is the simulated score, and ◆ the exact one. By chance, about 1 interval in 20 misses.${leftOut(field)}`}
      records={field.map(({ exact, played }) => ({
        entrant: exact.label,
        exact: exact.score,
        ...pick(exact, 'win', 'draw', 'loss'),
        simulated: played.score,
        ...pick(played, 'low', 'high', 'games'),
      }))}
    >
      <Bars bars={bars} height={160} {...scoreAxis(evenShare(balance))} />
    </Chart>
  );
}

export function ExactMatchupChart({ odds, balance }: OddsProps): VNode | null {
  const field = byScore(odds.entrants).map(({ label }) => label);
  const rivals = odds.against.length > 0 ? odds.against.map(({ label }) => label) : field;
  if (odds.seats === 1 || rivals.length < 2 || odds.matchups.length < 2) return null;
  const cells = odds.matchups.flatMap(({ a, b, score, win, draw, loss }) => [
    { entrant: a, opponent: b ?? '', score, win, draw, loss },
    ...(rivals === field ? [{ entrant: b ?? '', opponent: a, score: 1 - score, win: loss, draw, loss: win }] : []),
  ]);
  const best = cells.reduce((most, each) => (each.score > most.score ? each : most));
  const charted = odds.charts.length > 0;
  return (
    <Chart
      name="exact-matchups"
      topic="Exact matchups"
      finding={`The best score in a matchup is ${exactly(best.score)}, by ${best.entrant} against ${best.opponent}`}
      note={`The row's exact score against the column, in %.${charted ? ' Pick a cell for its perfect play.' : ''}${leftOut(field)}`}
      records={cells}
      size={rivals.length > 16 ? 'wide' : undefined}
    >
      <Heatmap
        matchups={cells}
        rows={bothEnds(field)}
        columns={bothEnds(rivals)}
        centre={evenShare(balance) ?? 0.5}
        describe={(cell) => inFull(cell)}
        link={({ entrant, opponent }) => (charted ? changed({ run: balance.run, entrant, opponent }) : undefined)}
      />
    </Chart>
  );
}

export function GivenAwayChart({ odds: { strategies, passedOver } }: Pick<OddsProps, 'odds'>): VNode | null {
  if (strategies.length === 0) return null;
  const [best, worst] = [strategies[0], strategies[strategies.length - 1]];
  const bars = strategies.map(({ strategy, score, givesAway }) => ({
    label: strategy,
    value: 100 * givesAway,
    low: null,
    high: null,
    text: pointsOf(givesAway),
    tip: `${strategy}\nGives away ${pointsOf(givesAway)} points, and scores ${exactly(score)}`,
  }));
  const reasons = [...new Set(passedOver.map(({ reason }) => ` ${reason}.`))];
  return (
    <Chart
      name="given-away"
      topic="What strategies give away"
      finding={`Beside perfect play, ${best.strategy} gives away ${pointsOf(best.givesAway)} points${worst === best ? '' : `, and ${worst.strategy} ${pointsOf(worst.givesAway)}`}`}
      note={`Exact, with any opponent playing perfectly, and averaged over the field's matchups.${reasons.join('')}`}
      records={strategies}
    >
      <Bars bars={bars} axis="Points of score given away" tick={String} height={160} />
    </Chart>
  );
}
