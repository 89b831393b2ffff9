// The exact odds of a run's whole field.
import type { ComponentChildren, VNode } from 'preact';
import { pick } from '../../../../sim/base/key-paths.js';
import { byScore, capitalised, caveatOf, counted, percent } from '../../../../sim/reports/format.js';
import type { ExactOdds } from '../../../../sim/runs/exact-odds.js';
import { Bars, shareBar } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { Heatmap } from '../../charts/heatmap.js';
import { changed } from '../../location.js';
import { Headline } from '../../parts/notice.js';
import { scoreOver } from '../../words.js';
import { type Balance, bothEnds, evenShare, leftOut } from '../balance/field.js';
import { setting } from '../balance/report.js';
import { scoreAxis } from '../balance/standing-charts.js';
import type { Solved } from './solving.js';
import { EXACT_COLUMNS, exactly, inFull, pointsOf, reversed } from './words.js';

interface OddsProps extends Solved {
  readonly balance: Balance;
}

/** `children` go in the headline. */
export function FieldOdds({ children, ...props }: OddsProps & { children: ComponentChildren }): VNode {
  const { odds, asPlayed, balance } = props;
  const matchups = counted(odds.matchups.length, ['matchup', 'matchups']);
  const topic = `${asPlayed ? 'Exact odds' : 'Exact odds under perfect play'} · ${odds.description.title} · ${odds.mode} · ${matchups}`;
  return (
    <>
      <Headline topic={topic} title={`${exactRange(odds.entrants)}.${seatAdvantage(odds)}`} warnings={balance.warnings}>
        <p>
          {asPlayed
            ? setting({ ...balance, description: odds.description })
            : `Every side plays perfectly here, whatever its strategy was in the run. ${caveatOf(odds.description) ?? ''}`}
        </p>
        {children}
      </Headline>
      <div class="grid">
        {asPlayed && <BesideChart {...props} />}
        <PerfectChart {...props} />
        <ExactMatchupChart {...props} />
        <GivenAwayChart odds={odds} />
      </div>
    </>
  );
}

function exactRange(entrants: readonly { label: string; score: number }[]): string {
  const field = byScore(entrants);
  const [best, worst] = [field[0], field[field.length - 1]];
  if (field.length === 1) return `${best.label} scores ${exactly(best.score)}`;
  if (exactly(best.score) === exactly(worst.score)) return `Every entrant scores ${exactly(best.score)}`;
  return `Exact scores run from ${exactly(worst.score)}, for ${worst.label}, to ${exactly(best.score)}, for ${best.label}`;
}

/** Says nothing where sides keep their seats, or the seat makes no difference. */
function seatAdvantage({ matchups }: ExactOdds): string {
  if (matchups[0].bySeat.length < 2) return '';
  const scores = matchups.flatMap(({ bySeat }) => bySeat.map(({ seat, score }) => (seat === 0 ? score : 1 - score)));
  const first = exactly(scores.reduce((sum, score) => sum + score) / scores.length);
  return first === exactly(0.5) ? '' : ` The first seat scores ${first}.`;
}

function BesideChart({ odds, balance }: OddsProps): VNode {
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
      columns={{ ...EXACT_COLUMNS, games: { heading: capitalised(odds.description.noun[1]) } }}
    >
      <Bars bars={bars} height={160} {...scoreAxis(evenShare(balance))} />
    </Chart>
  );
}

/** It tells a fault in the rules from a fault in a strategy. */
function PerfectChart({ odds, balance, asPlayed }: OddsProps): VNode | null {
  const field = byScore(
    odds.entrants.flatMap(({ label, score, perfect }) => (perfect ? { label, ...perfect, played: score } : [])),
  );
  const playedSo = asPlayed && [...odds.entrants, ...odds.against].every(({ strategy }) => strategy === 'optimal');
  if (field.length < odds.entrants.length || playedSo || balance.alike) return null;
  const bars = bothEnds(field).map(({ label, played, ...perfect }) => ({
    label,
    value: perfect.score,
    low: null,
    high: null,
    text: exactly(perfect.score),
    tip: `${label}, under perfect play\n${inFull(perfect)}${asPlayed ? `\nAs played ${exactly(played)}` : ''}`,
    ...(asPlayed && { mark: played }),
  }));
  const [most] = field.toSorted((a, b) => Math.abs(b.score - b.played) - Math.abs(a.score - a.played));
  const beside = ` ◆ is the exact score with this run's strategies. The two are at most ${pointsOf(Math.abs(most.score - most.played))} points apart.`;
  return (
    <Chart
      name="perfect-scores"
      topic="Under perfect play"
      finding={exactRange(field)}
      note={`A bar is the score if every side plays perfectly, so any gap here is in the rules.${asPlayed ? beside : ''}${leftOut(field)}`}
      records={field.map(({ label, played, score, ...perfect }) => ({
        entrant: label,
        score,
        ...perfect,
        ...(asPlayed && { played }),
      }))}
      columns={{
        ...EXACT_COLUMNS,
        score: { ...EXACT_COLUMNS.score, heading: 'Under perfect play' },
        played: { ...EXACT_COLUMNS.score, heading: 'As played', unit: 'share' },
      }}
    >
      <Bars bars={bars} height={160} {...scoreAxis(evenShare(balance))} />
    </Chart>
  );
}

function ExactMatchupChart({ odds, balance, asPlayed }: OddsProps): VNode | null {
  const field = byScore(odds.entrants).map(({ label }) => label);
  const rivals = odds.against.length > 0 ? odds.against.map(({ label }) => label) : field;
  if (odds.seats === 1 || rivals.length < 2 || odds.matchups.length < 2) return null;
  const cells = odds.matchups.flatMap(({ a, b, score, win, draw, loss }) => [
    { entrant: a, opponent: b ?? '', score, win, draw, loss },
    ...(rivals === field ? [{ entrant: b ?? '', opponent: a, ...reversed({ score, win, draw, loss }) }] : []),
  ]);
  const best = cells.reduce((most, each) => (each.score > most.score ? each : most));
  return (
    <Chart
      name="exact-matchups"
      columns={EXACT_COLUMNS}
      topic={asPlayed ? 'Exact matchups' : 'Matchups under perfect play'}
      finding={`The best score in a matchup is ${exactly(best.score)}, by ${best.entrant} against ${best.opponent}`}
      note={`The row's exact score against the column, in %. Pick a cell to look into it.${leftOut(field)}`}
      records={cells}
      size={rivals.length > 16 ? 'wide' : undefined}
    >
      <Heatmap
        matchups={cells}
        rows={bothEnds(field)}
        columns={bothEnds(rivals)}
        centre={evenShare(balance) ?? 0.5}
        describe={(cell) => inFull(cell)}
        link={({ entrant, opponent }) => changed({ run: balance.run, entrant, opponent })}
      />
    </Chart>
  );
}

function GivenAwayChart({ odds: { strategies, passedOver } }: Pick<OddsProps, 'odds'>): VNode | null {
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
      columns={{ ...EXACT_COLUMNS, score: { ...EXACT_COLUMNS.score, heading: 'Score against perfect play' } }}
    >
      <Bars bars={bars} axis="Points of score given away" tick={String} height={160} />
    </Chart>
  );
}
