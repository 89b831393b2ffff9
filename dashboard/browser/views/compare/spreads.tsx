import type { VNode } from 'preact';
import { meanLabel } from '../../../../sim/analysis/changes/wording.js';
import type { EntrantFigures } from '../../../../sim/analysis/figures.js';
import { meanWithRange, percent, percentWithRange } from '../../../../sim/analysis/format.js';
import { fullBuild } from '../../../../sim/analysis/shown-names.js';
import { withCommas } from '../../../../sim/plan/numbers.js';
import { type Mean, rateOf } from '../../../../sim/stats/intervals.js';
import { useData } from '../../api.js';
import { Bars, scoreBar } from '../../charts/bars.js';
import { Chart } from '../../charts/chart.js';
import { Heatmap } from '../../charts/heatmap.js';
import { href } from '../../location.js';
import { CsvButton } from '../../parts/data-table.js';
import { Loaded } from '../../parts/notice.js';
import { Table } from '../../parts/table.js';
import { scoreOver } from '../../words.js';
import { type Balance, bothEnds, evenShare, opponentsOf, ranked, standingRecord } from '../balance/field.js';
import { scoreAxis, scoreRange } from '../balance/standing-charts.js';
import { EndingCharts } from './endings.js';

interface SpreadsProps {
  readonly balance: Balance;
  readonly picks: readonly EntrantFigures[];
}

type Matchup = Balance['matchups'][number];

const gamesOf = ({ run }: Balance, { entrant, opponent }: Matchup): string =>
  href('/replay', { run, entrant, opponent });

/** A few of a run's entrants, side by side. */
export function Spreads({ balance, picks: asPicked }: SpreadsProps): VNode {
  const picks = ranked(asPicked);
  const { run, description } = balance;
  const endings = useData('endings', { run, entrant: picks.map(({ label }) => label) });
  return (
    <>
      <div class="grid">
        <Chart
          name="against-the-field"
          topic="Against the field"
          finding={scoreRange(picks)}
          note={
            balance.against.length > 0
              ? 'Entrants do not meet each other in this run: each plays the same opponents.'
              : undefined
          }
          records={picks.map((each) => ({ entrant: each.label, ...standingRecord(each) }))}
        >
          <Bars
            bars={picks.map((each) =>
              scoreBar(each.label, each, description.noun, href('/replay', { run, entrant: each.label })),
            )}
            {...scoreAxis(evenShare(balance))}
          />
        </Chart>
        <HeadToHead balance={balance} picks={picks} />
        <ByOpponent balance={balance} picks={picks} />
      </div>
      <Loaded from={endings}>{(all) => <EndingCharts balance={balance} endings={all} />}</Loaded>
      <SideBySide balance={balance} picks={picks} />
      <footer>{description.caveat} Whiskers, ranges and ± are 95% intervals.</footer>
    </>
  );
}

function HeadToHead({ balance, picks }: SpreadsProps): VNode | null {
  const { matchups, description } = balance;
  const meeting = (a: string, b: string): Matchup[] =>
    matchups.filter(({ entrant, opponent }) => entrant === a && opponent === b);
  const pairs = picks.flatMap((a, index) => picks.slice(index + 1).flatMap((b) => meeting(a.label, b.label)));
  if (pairs.length === 0) return null;
  const [widest] = ranked(pairs.flatMap((pair) => [pair, ...meeting(pair.opponent, pair.entrant)]));
  const [other] = meeting(widest.opponent, widest.entrant);
  const noise = widest.low > other.high ? '' : ', which is within noise';
  const result = `${widest.entrant} scores ${percent(widest.score)} to ${widest.opponent}'s ${percent(other.score)}${noise}`;
  return (
    <Chart
      name="head-to-head"
      topic="Head to head"
      finding={result}
      note={`The first-named's score in the ${description.noun[1]} where the two met.`}
      records={pairs}
    >
      <Bars
        bars={pairs.map((pair) =>
          scoreBar(`${pair.entrant} v ${pair.opponent}`, pair, description.noun, gamesOf(balance, pair)),
        )}
        {...scoreAxis(evenShare(balance))}
      />
    </Chart>
  );
}

function ByOpponent({ balance, picks }: SpreadsProps): VNode | null {
  const rows = picks.map(({ label }) => label);
  const matchups = ranked(balance.matchups.filter(({ entrant }) => rows.includes(entrant)));
  const opponents = opponentsOf(balance);
  if (matchups.length === 0 || opponents.every((label) => rows.includes(label))) return null;
  return (
    <Chart
      name="by-opponent"
      topic="Opponent by opponent"
      finding={scoreRange(matchups)}
      note="The row's score against the column, in %."
      records={matchups}
      size={balance.against.length === 0 || opponents.length > 5 ? 'wide' : undefined}
    >
      <Heatmap
        matchups={matchups}
        rows={rows}
        columns={bothEnds(opponents)}
        centre={evenShare(balance) ?? 0.5}
        describe={(each) => `Scores ${scoreOver(each, balance.description.noun)}`}
        link={(matchup) => gamesOf(balance, matchup)}
      />
    </Chart>
  );
}

/** The mean of a flag is a share of games. */
function shareOf({ mean }: Mean, games: number): string {
  const share = rateOf(Math.round((mean ?? 0) * games), games);
  return percentWithRange(share.rate, share);
}

function SideBySide({ balance: { description }, picks }: SpreadsProps): VNode {
  const row = (label: string, cell: (entrant: EntrantFigures) => string): string[] => [label, ...picks.map(cell)];
  const used = description.seatMeasures.filter(({ name }) => picks.some(({ measures }) => measures[name].mean !== 0));
  const grid = {
    columns: ['', ...picks.map(({ label }) => label)],
    rows: [
      ...(description.stats.length + description.traits.length > 0
        ? [row('Build', (each) => fullBuild(each, description).replaceAll(' + ', '\n'))]
        : []),
      row('Strategy', ({ strategy }) => strategy),
      row('Score', (each) => percentWithRange(each.score, each)),
      row('Won / drawn / lost', ({ wins, draws, losses }) => [wins, draws, losses].map(withCommas).join(' / ')),
      ...used.map((measure) =>
        row(meanLabel(measure), ({ measures: { [measure.name]: each }, games }) =>
          measure.kind === 'flag' ? shareOf(each, games) : meanWithRange(each),
        ),
      ),
    ],
  };
  return (
    <section class="card side-by-side" data-chart="side-by-side">
      <header>
        <span class="topic">Side by side, with means per {description.noun[0]}</span>
        <CsvButton name="side-by-side" grid={grid} />
      </header>
      <Table head={grid.columns} rows={grid.rows} />
    </section>
  );
}
