// A few of one run's entrants, side by side.
import type { VNode } from 'preact';
import { withCommas } from '../../../../sim/base/numbers.js';
import { ownCategories } from '../../../../sim/plan/description.js';
import type { EntrantFigures } from '../../../../sim/reports/figures.js';
import {
  capitalised,
  caveatOf,
  closeTo,
  counted,
  lengthUnit,
  meanLabel,
  meanWithRange,
  percent,
  percentWithRange,
  whereValued,
  withinNoiseOf,
} from '../../../../sim/reports/format.js';
import type { Endings } from '../../../../sim/reports/games-sql.js';
import { fullBuild } from '../../../../sim/reports/shown-names.js';
import { type Mean, rateOf } from '../../../../sim/stats/intervals.js';
import { useData } from '../../api.js';
import { Bars, meanBar, rateBar, scoreBar } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { Heatmap } from '../../charts/heatmap.js';
import { COLOUR } from '../../charts/style.js';
import { href } from '../../location.js';
import { Loaded } from '../../parts/notice.js';
import { Table, TableCard } from '../../parts/table.js';
import { scoreOver } from '../../words.js';
import { type Balance, bothEnds, evenShare, opponentsOf, ranked, standingRecord } from '../balance/field.js';
import { scoreAxis, scoreRange } from '../balance/standing-charts.js';

interface SpreadsProps {
  readonly balance: Balance;
  readonly picks: readonly EntrantFigures[];
}

type Matchup = Balance['matchups'][number];

const gamesOf = ({ run }: Balance, { entrant, opponent }: Matchup): string =>
  href('/replay', { run, entrant, opponent });

export function Spreads({ balance, picks: asPicked }: SpreadsProps): VNode {
  const picks = ranked(asPicked);
  const { run, description } = balance;
  const endings = useData('endings', { run, entrant: picks.map(({ label }) => label) });
  const bars = picks.map((each) =>
    scoreBar(each.label, each, description.noun, href('/replay', { run, entrant: each.label })),
  );
  const apart = 'Entrants do not meet each other in this run: each plays the same opponents.';
  return (
    <>
      <div class="grid">
        <Chart
          name="against-the-field"
          topic="Against the field"
          finding={scoreRange(picks)}
          note={balance.against.length > 0 ? apart : undefined}
          records={picks.map((each) => ({ entrant: each.label, ...standingRecord(each) }))}
        >
          <Bars bars={bars} {...scoreAxis(evenShare(balance))} />
        </Chart>
        <HeadToHead balance={balance} picks={picks} />
        <ByOpponent balance={balance} picks={picks} />
      </div>
      <Loaded from={endings}>{(all) => <EndingCharts balance={balance} endings={all} />}</Loaded>
      <SideBySide balance={balance} picks={picks} />
      <footer>{caveatOf(description)} Whiskers, ranges and ± are 95% intervals.</footer>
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
  const note = `The first-named's score in the ${description.noun[1]} where the two met.`;
  const bars = pairs.map((pair) =>
    scoreBar(`${pair.entrant} v ${pair.opponent}`, pair, description.noun, gamesOf(balance, pair)),
  );
  return (
    <Chart name="head-to-head" topic="Head to head" finding={result} note={note} records={pairs}>
      <Bars bars={bars} {...scoreAxis(evenShare(balance))} />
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
          measure.kind === 'flag' ? shareOf(each, games) : meanWithRange(each) + whereValued(each),
        ),
      ),
    ],
  };
  const topic = `Side by side, with means per ${description.noun[0]}`;
  return (
    <TableCard name="side-by-side" class="side-by-side" topic={topic} grid={grid}>
      <Table head={grid.columns} rows={grid.rows} />
    </TableCard>
  );
}

const RESULTS: Readonly<Record<string, { word: string; colour: string }>> = {
  win: { word: 'Wins', colour: COLOUR.above },
  draw: { word: 'Draws', colour: COLOUR.neutral },
  loss: { word: 'Losses', colour: COLOUR.below },
};

type EndingsProps = Pick<SpreadsProps, 'balance'> & { readonly endings: readonly Endings[] };

/** How each entrant wins and loses: by each measure with categories, and by length. */
function EndingCharts({ balance, endings }: EndingsProps): VNode {
  const { run, description } = balance;
  const charts = ownCategories(description).flatMap(({ name, label }) => {
    // Every entrant gets the same rows on the same axis.
    const seen = (way: Endings['ways'][number], index: number): boolean =>
      way.measure === name && endings.some(({ ways }) => ways[index].count > 0);
    const reach = endings.flatMap(({ ways }) => ways.filter(seen).map(({ high }) => high));
    return endings.map(({ entrant, ways: all }) => {
      const ways = all.filter(seen);
      const commonest = (result: string, verb: string): string => {
        const order = ways.filter((way) => way.result === result && way.count > 0).sort((a, b) => b.count - a.count);
        if (order.length === 0) return `never ${verb}`;
        const doubt = withinNoiseOf(closeTo(order).map(({ category }) => `“${category}”`));
        return `${verb} most with “${order[0].category}” (${percent(order[0].rate)} of its ${description.noun[1]}${doubt})`;
      };
      const bars = ways.map((way) => {
        const games = href('/replay', { run, entrant, result: way.result, having: `${name}=${way.category}` });
        const { word, colour } = RESULTS[way.result];
        return { ...rateBar(`${word}: ${way.category}`, way, description.noun, games), colour };
      });
      return (
        <Chart
          key={`${name} ${entrant}`}
          name={`${name}-by-result`}
          topic={`${label} by result`}
          finding={`${entrant} ${commonest('win', 'wins')}, and ${commonest('loss', 'loses')}`}
          records={ways.map((way) => ({ entrant, ...way }))}
          columns={{
            measure: { hidden: true },
            category: { heading: label },
            count: { heading: capitalised(description.noun[1]) },
          }}
        >
          <Bars bars={bars} axis={`Share of its ${description.noun[1]}`} reach={reach} />
        </Chart>
      );
    });
  });
  return (
    <div class="grid">
      {charts}
      <LengthsByResult balance={balance} endings={endings} />
    </div>
  );
}

function LengthsByResult({ balance: { run, description }, endings }: EndingsProps): VNode | null {
  const unit = lengthUnit(description);
  const records = endings
    .flatMap(({ entrant, lengths }) =>
      Object.entries(lengths ?? {}).map(([result, length]) => ({ entrant, result, ...length })),
    )
    .filter(({ games }) => games > 0);
  if (records.length === 0) return null;
  const means = records.map(({ mean }) => mean ?? 0);
  const [shortest, longest] = [Math.min(...means), Math.max(...means)].map((mean) => mean.toFixed(1));
  const bars = records.map(({ entrant, result, ...length }) => {
    const { word, colour } = RESULTS[result];
    const over = `${unit}, over ${counted(length.games, description.noun)}`;
    const bar = meanBar(`${entrant}: ${word.toLowerCase()}`, length, over);
    return { ...bar, colour, href: href('/replay', { run, entrant, result }) };
  });
  return (
    <Chart
      name="length-by-result"
      topic="Length by result"
      finding={`Their wins and losses last ${shortest === longest ? shortest : `from ${shortest} to ${longest}`} ${unit} on average`}
      records={records}
      columns={{ games: { heading: capitalised(description.noun[1]) }, mean: { heading: `Mean ${unit}` } }}
    >
      <Bars bars={bars} axis={`Mean ${unit}`} tick={String} />
    </Chart>
  );
}
