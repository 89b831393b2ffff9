import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { pick } from '../../../../sim/base/key-paths.js';
import { byScore, capitalised, counted, percent } from '../../../../sim/reports/format.js';
import { asShown } from '../../../../sim/reports/shown-names.js';
import type { EntrantChart, ExactOdds, ScoredOdds } from '../../../../sim/runs/exact-odds.js';
import { post, useData, type ViewProps } from '../../api.js';
import { Bars, shareBar } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { Heatmap } from '../../charts/heatmap.js';
import { MoveGrid, stretchesOf } from '../../charts/move-grid.js';
import { SeriesKey, seriesAt } from '../../charts/style.js';
import { changed, href, setParam } from '../../location.js';
import { Button, Select } from '../../parts/fields.js';
import { useJob } from '../../parts/jobs.js';
import { Headline, Loaded } from '../../parts/notice.js';
import { scoreOver } from '../../words.js';
import { type Balance, bothEnds, evenShare, leftOut } from '../balance/field.js';
import { RunFooter, setting } from '../balance/report.js';
import { scoreAxis } from '../balance/standing-charts.js';

export function ExactView({ query, run }: ViewProps): VNode {
  const balance = useData('balance', { run });
  return <Loaded from={balance}>{(data) => <Exact key={data.run} balance={data} query={query} />}</Loaded>;
}

function Exact({ balance, query }: { balance: Balance; query: URLSearchParams }): VNode {
  const { run, description, mode } = balance;
  const offer = (control: VNode): VNode => (
    <section class="card welcome">
      <h1>What are the true odds?</h1>
      <p class="muted">
        The solver follows every roll and choice of each matchup in this run. A large field can take a minute; after
        that its solutions are kept.
      </p>
      {control}
    </section>
  );
  const refusal = (fault: string): VNode => (
    <section class="card welcome">
      <h1>
        {description.title} {mode} cannot be solved
      </h1>
      <p class="muted">
        Exact odds are for games of one or two seats, with no hidden picks and few enough positions. The{' '}
        <a href={href('/balance', { run })}>simulated odds</a> hold all the same.
      </p>
      <p class="hint">{capitalised(fault.replace(/^cannot solve this game: /, ''))}.</p>
    </section>
  );
  return (
    <Solved run={run} offer={offer} refusal={refusal}>
      {(odds) => <Report odds={odds} balance={balance} query={query} />}
    </Solved>
  );
}

function Report({ odds, balance, query }: { odds: ExactOdds; balance: Balance; query: URLSearchParams }): VNode {
  const matchups = counted(odds.matchups.length, ['matchup', 'matchups']);
  const topic = `Exact odds · ${odds.description.title} · ${odds.mode} · ${matchups}`;
  return (
    <>
      <Headline topic={topic} title={`${exactRange(odds)}.${seatAdvantage(odds)}`} warnings={balance.warnings}>
        <p>{setting({ ...balance, description: odds.description })}</p>
      </Headline>
      <div class="grid">
        <BesideChart odds={odds} balance={balance} />
        <ExactMatchupChart odds={odds} balance={balance} />
        <GivenAwayChart odds={odds} />
      </div>
      <Policy odds={odds} run={balance.run} query={query} />
      <RunFooter balance={balance} />
    </>
  );
}

/** Perfect play for one side of one matchup. The run's solution has the first; any other is solved when asked for. */
function Policy({ odds, run, query }: { odds: ExactOdds; run: string; query: URLSearchParams }): VNode | null {
  const controls = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (query.has('entrant')) controls.current?.scrollIntoView({ block: 'start' });
  }, [query.get('entrant'), query.get('opponent')]);
  if (odds.charts.length === 0) return null;
  const [field, against] = [odds.entrants, odds.against].map((sides) => sides.map(({ label }) => label));
  const sides = [...field, ...against];
  const entrant = query.get('entrant') ?? odds.charts[0].entrant;
  const others = against.length === 0 || against.includes(entrant) ? field : against;
  const rivals = odds.seats === 1 ? [] : others.filter((label) => label !== entrant);
  const opponent = rivals.find((label) => label === query.get('opponent')) ?? rivals.at(0) ?? null;
  const chartIn = ({ charts }: ExactOdds): VNode | undefined => {
    const chart = charts.find((each) => each.entrant === entrant && each.opponent === opponent);
    return chart && <PolicyCard chart={chart} />;
  };
  const matchup = opponent === null ? [entrant] : [entrant, opponent];
  return (
    <>
      <div ref={controls} class="controls">
        <Select label="Perfect play for" value={entrant} choices={sides} onChange={setParam('entrant', { run })} />
        {opponent !== null && (
          <Select label="Against" value={opponent} choices={rivals} onChange={setParam('opponent', { run })} />
        )}
      </div>
      {chartIn(odds) ?? (
        <Solved
          key={matchup.join('\n')}
          run={run}
          matchup={matchup}
          offer={(control) => <section class="card welcome">{control}</section>}
        >
          {(solved) => chartIn(solved) ?? <p class="muted">This side has no choices to chart.</p>}
        </Solved>
      )}
    </>
  );
}

function PolicyCard({ chart }: { chart: EntrantChart }): VNode {
  const { entrant, opponent, seat, moves, pages, rows, columns, givesAway } = chart;
  const cells = pages.flatMap((page) => page.cells.flat());
  const used = moves.filter((_, move) => cells.includes(move));
  const series = used.map((move, place) => seriesAt(place, move));
  const stretches = pages.map((page) => stretchesOf(chart, page.cells));
  const who = opponent === null ? entrant : `${entrant}, against ${opponent},`;
  return (
    <Chart
      name="policy"
      topic="Perfect play"
      finding={`By this chart, ${who} comes within ${pointsOf(givesAway)} points of perfect play`}
      note={`Find your row and column, and make that move. A cell may cover several positions, and holds the move that loses least over them; play never comes to a blank one. It is for seat ${seat}, and the figure above takes play to be perfect wherever the chart is silent.`}
      records={pages.flatMap(({ title }, page) =>
        stretches[page].map(({ row, column, move }) => ({
          situation: title,
          [`${rows.label} from`]: row.from,
          [`${rows.label} to`]: row.to,
          [`${columns.label} from`]: column.from,
          [`${columns.label} to`]: column.to,
          move,
        })),
      )}
    >
      <SeriesKey series={series} />
      <div class="move-grids">
        {pages.map(({ title }, page) => (
          <div key={title}>
            {title && <h3>{title}</h3>}
            <MoveGrid rows={rows} columns={columns} series={series} stretches={stretches[page]} />
          </div>
        ))}
      </div>
    </Chart>
  );
}

interface SolvedProps {
  readonly run: string;
  /** Default: the whole run. */
  readonly matchup?: readonly string[];
  /** What to show until it is solved, around the control that solves it. */
  offer(control: VNode): ComponentChildren;
  refusal?(fault: string): ComponentChildren;
  children(odds: ExactOdds): ComponentChildren;
}

/** Exact odds, which are heavy work and so wait for a click. */
function Solved({ run, matchup, offer, refusal = (fault) => fault, children }: SolvedProps): VNode {
  const exact = useData('exact', { run, matchup });
  const job = useJob(href('solve', { run, matchup }), exact.reload);
  const solve = (): void => job.start(() => post('solve', { run, matchup }));
  const control = (
    <div class="stack solving">
      {job.status}
      {!job.busy && (
        <Button text={matchup === undefined ? 'Solve' : 'Solve this matchup'} class="primary" onClick={solve} />
      )}
    </div>
  );
  return (
    <Loaded from={exact}>
      {({ fault, odds }) =>
        fault !== null ? refusal(fault) : odds === null ? offer(control) : children(asShown(odds))
      }
    </Loaded>
  );
}

interface OddsProps {
  readonly odds: ExactOdds;
  readonly balance: Balance;
}

const exactly = (share: number): string => percent(share, 2);
const pointsOf = (share: number): string => (100 * share).toFixed(2);

const inFull = ({ score, win, draw, loss }: ScoredOdds): string =>
  `Exact score ${exactly(score)}: wins ${exactly(win)}, draws ${exactly(draw)}, loses ${exactly(loss)}`;

function exactRange(odds: ExactOdds): string {
  const field = byScore(odds.entrants);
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
    >
      <Bars bars={bars} height={160} {...scoreAxis(evenShare(balance))} />
    </Chart>
  );
}

function ExactMatchupChart({ odds, balance }: OddsProps): VNode | null {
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
    >
      <Bars bars={bars} axis="Points of score given away" tick={String} height={160} />
    </Chart>
  );
}
