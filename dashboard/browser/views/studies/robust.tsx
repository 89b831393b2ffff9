import type { VNode } from 'preact';
import { withCommas } from '../../../../sim/base/numbers.js';
import { percent } from '../../../../sim/reports/format.js';
import type { ClaimStatus } from '../../../../sim/studies/robust/claims.js';
import { detailOf, notCounted, type Robustness, type TriedReading } from '../../../../sim/studies/robust/result.js';
import { Bars, shareBar } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { gridOf, Table, TableCard } from '../../parts/table.js';
import { changeText } from '../../words.js';
import { bothEnds, leftOut } from '../balance/field.js';
import type { FiguresProps } from './page.js';

/** The words, and the class that colours them as a check's verdicts are. */
const OUTCOMES: Readonly<Record<ClaimStatus, readonly [string, string]>> = {
  holds: ['holds', 'verdict pass'],
  open: ['within noise', 'muted'],
  fails: ['fails', 'verdict fail'],
};

export function RobustFigures({ study }: FiguresProps<Robustness>): VNode {
  return (
    <div class="grid">
      <Findings {...study} />
      <Scores {...study} />
      <Readings study={study} rest={notCounted(study, study.noun)} />
    </div>
  );
}

function Findings({ findings }: Robustness): VNode {
  return (
    <section class="card stack" data-chart="findings">
      <span class="topic">Findings</span>
      {findings.map((finding, place) => (
        <div key={finding.claim}>
          <h2>
            {place + 1}. {finding.sentence}
          </h2>
          <p class="hint">{detailOf(finding)}</p>
        </div>
      ))}
    </section>
  );
}

function Scores({ entrants, readings }: Robustness): VNode {
  const records = entrants
    .map((entrant, place) => {
      const scores = [entrant, ...readings.map((each) => each.entrants[place])].flatMap(({ score }) => score ?? []);
      return { ...entrant, least: Math.min(1, ...scores), most: Math.max(0, ...scores) };
    })
    .sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  const bars = bothEnds(records).map((each) => ({
    ...shareBar(
      each.label,
      each.score,
      each,
      ` as given\n${percent(each.least)} to ${percent(each.most)} in other readings`,
    ),
    allowed: [each.least, each.most] as const,
  }));
  return (
    <Chart
      name="reading-scores"
      topic="Scores"
      finding="Scores as given, and how far the readings take them"
      note={`Whiskers are 95% intervals. Shading runs from the lowest reading to the highest, noise and all.${leftOut(records)}`}
      records={records}
      columns={{
        label: { heading: 'Entrant' },
        score: { heading: 'Score as given' },
        least: { heading: 'Lowest reading', unit: 'share' },
        most: { heading: 'Highest reading', unit: 'share' },
      }}
    >
      <Bars bars={bars} axis="Score" />
    </Chart>
  );
}

/** Those that overturn most come first. */
function Readings({ study: { findings, readings }, rest }: { study: Robustness; rest: readonly string[] }): VNode {
  const failures = ({ outcomes }: TriedReading): number => outcomes.filter((each) => each === 'fails').length;
  const sorted = readings.toSorted((a, b) => failures(b) - failures(a));
  const changesOf = ({ changes }: TriedReading): string => changes.map(changeText).join(', ');
  const rows = sorted.map((reading) => [
    <details key="name">
      <summary>{reading.name}</summary>
      <small>{changesOf(reading)}</small>
    </details>,
    ...reading.outcomes.map((outcome, place) => (
      <span key={place} class={OUTCOMES[outcome][1]}>
        {OUTCOMES[outcome][0]}
      </span>
    )),
    withCommas(reading.games),
  ]);
  const records = sorted.map((reading) => ({
    reading: reading.name,
    changes: changesOf(reading),
    games: reading.games,
    ...Object.fromEntries(findings.map(({ claim }, place) => [claim, reading.outcomes[place]])),
  }));
  const head = ['Reading', ...findings.map((_, place) => `Finding ${place + 1}`), 'Games'];
  return (
    <TableCard name="readings" class="wide" topic="Readings" grid={gridOf(records)}>
      <h2>
        {sorted.filter((reading) => failures(reading) > 0).length} of {sorted.length} overturn a finding
      </h2>
      <Table head={head} rows={rows} figures={(column) => column === head.length - 1} />
      {rest.map((line) => (
        <p key={line} class="hint">
          Not counted: {line}
        </p>
      ))}
    </TableCard>
  );
}
