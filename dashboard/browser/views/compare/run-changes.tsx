import type { VNode } from 'preact';
import type { Change, RunComparison } from '../../../../sim/analysis/compare-runs.js';
import { counted, percent } from '../../../../sim/analysis/format.js';
import { useData } from '../../api.js';
import { Bars } from '../../charts/bars.js';
import { Chart } from '../../charts/chart.js';
import { COLOUR } from '../../charts/style.js';
import { href } from '../../location.js';
import { CsvButton, gridOf } from '../../parts/data-table.js';
import { Loaded, Warnings } from '../../parts/notice.js';
import { Table } from '../../parts/table.js';
import { valueText } from '../../words.js';
import { bothEnds, leftOut } from '../balance/field.js';

const signed = (value: number, decimals: number): string =>
  `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(decimals)}`;
const points = (share: number): string => signed(100 * share, 1);
const judgement = ({ significant }: Change): string => (significant ? 'beyond noise' : 'within noise');

/** What differs between two runs, and what changed beyond noise. */
export function RunChanges({ before, after }: { before: string; after: string }): VNode {
  return (
    <Loaded from={useData('changes', { before, after })}>
      {(comparison) => (
        <>
          <section class="headline">
            <span class="topic">Before and after</span>
            <h1>{comparison.verdict}</h1>
            {(['before', 'after'] as const).map((side) => (
              <p key={side}>
                <a href={href('/balance', { run: comparison[side].run })}>{side === 'before' ? 'Before' : 'After'}</a>,
                over {counted(comparison[side].games, comparison.noun)}: {comparison[side].verdict}
              </p>
            ))}
          </section>
          <Warnings warnings={comparison.warnings} />
          <div class="grid">
            <ScoreChanges {...comparison} />
            <div class="stack">
              <RuleDifferences {...comparison} />
              <OtherChanges {...comparison} />
            </div>
          </div>
          {comparison.caveat && <footer>{comparison.caveat}</footer>}
        </>
      )}
    </Loaded>
  );
}

function ScoreChanges({ entrants, paired, noun }: RunComparison): VNode | null {
  if (entrants.length === 0) return null;
  const changes = entrants.toSorted((a, b) => b.change - a.change);
  const bars = bothEnds(changes).map((each) => {
    const text = `${percent(each.before)} → ${percent(each.after)}`;
    return {
      ...each,
      value: each.change,
      text: `${text} ${each.significant ? '●' : '○'}`,
      tip: `${each.label}: ${text}\n${points(each.change)} points (${points(each.low)} to ${points(each.high)}), ${judgement(each)}`,
      colour: each.significant ? undefined : COLOUR.neutral,
    };
  });
  const count = (direction: number): number =>
    changes.filter(({ significant, change }) => significant && change * direction > 0).length;
  const test = paired
    ? `Both runs had the same dice, so scores are compared ${noun[0]} by ${noun[0]}.`
    : 'The runs are compared as independent samples.';
  return (
    <Chart
      name="score-changes"
      topic="Scores"
      finding={`${count(1)} rose, ${count(-1)} fell, and ${changes.length - count(1) - count(-1)} stayed within noise`}
      note={`● beyond noise, by Holm's correction over every figure here; ○ within noise. Whiskers are 95% intervals, each on its own. ${test}${leftOut(changes)}`}
      records={changes}
    >
      <Bars
        bars={bars}
        axis="Change in score, in points"
        reach={[-0.02, 0.02]}
        tick={(share) => String(Number((100 * share).toPrecision(6)))}
      />
    </Chart>
  );
}

function RuleDifferences({ rules }: RunComparison): VNode {
  return (
    <section class="card" data-chart="rule-differences">
      <span class="topic">Rules</span>
      <h2>
        {rules.length === 0 ? 'The rules are the same' : counted(rules.length, ['value differs', 'values differ'])}
      </h2>
      {rules.length > 0 && (
        <Table
          head={['Rule', 'Before', 'After']}
          rows={rules.map(({ key, from, to }) => [key, valueText(from), valueText(to)])}
        />
      )}
    </section>
  );
}

function OtherChanges({ shares, measures }: RunComparison): VNode {
  const seen = shares.filter(({ before, after }) => before + after > 0);
  const row = (each: Change, level: (value: number) => string, step: (value: number) => string): (string | VNode)[] => [
    each.label,
    level(each.before),
    level(each.after),
    <>
      {each.significant ? <strong>{step(each.change)}</strong> : 'within noise'}
      <small>
        {step(each.low)} to {step(each.high)}
      </small>
    </>,
  ];
  const rows = [
    ...measures.map((each) =>
      row(
        each,
        (mean) => mean.toFixed(2),
        (change) => signed(change, 2),
      ),
    ),
    ...seen.map((each) => row(each, (share) => percent(share), points)),
  ];
  const all = [...measures, ...seen];
  return (
    <section class="card" data-chart="other-changes">
      <header>
        <span class="topic">How it plays</span>
        <CsvButton name="other-changes" grid={gridOf(all)} />
      </header>
      <h2>
        {all.filter(({ significant }) => significant).length} of {all.length} other figures changed beyond noise
      </h2>
      <Table head={['Figure', 'Before', 'After', 'Change']} rows={rows} figures={(column) => column > 0} />
    </section>
  );
}
