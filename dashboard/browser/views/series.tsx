// How a game unfolds: its series, the findings on its lead, and its counts.
import type { VNode } from 'preact';
import { outlineOf } from '../../../sim/reports/findings/outline.js';
import { capitalised, counted, type Noun } from '../../../sim/reports/format.js';
import type { SeriesFigures } from '../../../sim/reports/series/bands.js';
import { countGrid } from '../../../sim/reports/series/count-grid.js';
import type { CountTable } from '../../../sim/reports/series/counts.js';
import { Bands } from '../charts/bands.js';
import type { Columns } from '../charts/columns.js';
import { Chart } from '../charts/drawing.js';
import { Headline } from '../parts/notice.js';
import { gridOf, Table, TableCard } from '../parts/table.js';
import type { Balance, BalanceProps } from './balance/field.js';
import { setting, topicOf } from './balance/report.js';
import { FindingCard } from './findings.js';

const ON_THE_LEAD: readonly string[] = ['leadChanges', 'decided', 'runaway'];

const BANDS = 'Each line is a median. Its bands hold half of the values and eight in ten, and are not intervals.';

/** The whole Series view but for its filters and footer. */
export function SeriesReport(props: BalanceProps): VNode {
  const { balance } = props;
  const { unfolding, findings, description, warnings } = balance;
  const hasAny = unfolding.series.length + unfolding.counts.length > 0;
  const title = hasAny ? `How ${counted(unfolding.games, description.noun)} unfolded` : unfolding.sentence;
  const onTheLead = findings && hasAny ? outlineOf(findings).filter((name) => ON_THE_LEAD.includes(name)) : [];
  return (
    <>
      <Headline topic={topicOf(balance)} title={title} warnings={warnings}>
        <p>
          {hasAny && unfolding.sentence} {setting(balance)}
        </p>
      </Headline>
      <SeriesCharts balance={balance} />
      {findings && onTheLead.length > 0 && (
        <div class="flow">
          {onTheLead.map((name) => (
            <FindingCard key={name} name={name} findings={findings} {...props} />
          ))}
        </div>
      )}
      <CountTables balance={balance} />
    </>
  );
}

/** For an exported report, which has the findings already. */
export function Unfolding({ balance }: { balance: Balance }): VNode {
  return (
    <>
      <h2>How {balance.description.noun[1]} unfold</h2>
      <p>{balance.unfolding.sentence}</p>
      <SeriesCharts balance={balance} />
      <CountTables balance={balance} />
    </>
  );
}

function recordsOf({ times, stillGoing, lines }: SeriesFigures): object[] {
  return lines.flatMap(({ name: of, spreads, atEnd }) => [
    ...spreads.flatMap((spread, place) =>
      spread === null ? [] : [{ of, clock: times[place], stillGoing: stillGoing[place], ...spread }],
    ),
    { of, clock: 'end', stillGoing: 0, ...atEnd },
  ]);
}

const columnsOf = (clock: Noun, noun: Noun): Columns => ({
  of: { heading: 'Of' },
  clock: { heading: `${capitalised(clock[1])} played` },
  stillGoing: { heading: `${capitalised(noun[1])} still going`, unit: 'share' },
  count: { heading: 'Values' },
  ...Object.fromEntries([10, 25, 75, 90].map((place) => [`p${place}`, { heading: `${place}th percentile` }])),
});

function SeriesCharts({ balance: { unfolding, description } }: { balance: Balance }): VNode {
  const { noun, clock = noun } = description;
  const charts = unfolding.series.map((series) => {
    const name = ['series', series.name, series.sides ?? []].flat().join('-');
    const drawn = series.lines.length > 0;
    const chart = { name, topic: series.heading, finding: series.sentence, records: recordsOf(series) };
    return (
      <Chart
        key={name}
        {...chart}
        columns={columnsOf(clock, noun)}
        note={drawn ? `${BANDS} ${series.note}` : undefined}
      >
        {drawn && <Bands series={series} clock={clock} noun={noun} />}
      </Chart>
    );
  });
  return <div class="grid">{charts}</div>;
}

function CountTables({ balance: { unfolding, description } }: { balance: Balance }): VNode[] {
  return unfolding.counts.map((counts) => <Counts key={counts.heading} counts={counts} noun={description.noun} />);
}

function Counts({ counts, noun }: { counts: CountTable; noun: Balance['description']['noun'] }): VNode {
  const { counter, sides, heading, sentence, note, rows } = counts;
  const records = rows.map(({ name, amount, times, games, score }) => ({
    name,
    amount: amount.mean,
    amountLow: amount.low,
    amountHigh: amount.high,
    times: times.mean,
    games: games.count,
    of: games.of,
    sides: score?.sides ?? null,
    score: score?.score ?? null,
    scoreLow: score?.low ?? null,
    scoreHigh: score?.high ?? null,
  }));
  const { head, cells } = countGrid(counts, noun);
  const name = ['counts', counter, sides ?? []].flat().join('-');
  return (
    <TableCard name={name} class="counts" topic={`Counts: ${heading}`} grid={gridOf(records)}>
      <h2>{sentence}</h2>
      <Table head={head} rows={cells} figures={(column) => column > 0} />
      <p class="hint">{note}</p>
    </TableCard>
  );
}
