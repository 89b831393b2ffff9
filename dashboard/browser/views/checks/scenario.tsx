import type { VNode } from 'preact';
import type { Finding, ScenarioResult } from '../../../../sim/analysis/check/result.js';
import { concerns, countVerdicts, describeFinding, whatWouldSettle } from '../../../../sim/analysis/check/wording.js';
import { counted } from '../../../../sim/analysis/format.js';
import { type Bar, Bars } from '../../charts/bars.js';
import { Chart } from '../../charts/chart.js';
import { COLOUR, percentTick } from '../../charts/style.js';
import { Warnings } from '../../parts/notice.js';
import { Table } from '../../parts/table.js';
import { sentenceCase, valueText } from '../../words.js';

const MOST_BARS = 40;
const FILL = { pass: COLOUR.above, fail: COLOUR.below, inconclusive: COLOUR.neutral };

/** Rates share an axis. Means have units of their own, so they share one only where their limits are the same. */
const axisOf = ({ kind, unit, min, max }: Finding): string => (unit === 'rate' ? kind : `${kind}-${min}-${max}`);

export function Scenario({ scenario }: { scenario: ScenarioResult }): VNode {
  const { name, findings, problems, baselineGames, noun } = scenario;
  const worstFirst = [...concerns(scenario), ...findings.filter(({ verdict }) => verdict === 'pass')];
  return (
    <>
      <section class="headline">
        <h2>
          {name}: {countVerdicts(findings)}
        </h2>
        {baselineGames !== null && <p>The baseline is of {counted(baselineGames, noun)}.</p>}
      </section>
      <Warnings warnings={problems} />
      {scenario.verdict !== 'pass' && <Diagnosis scenario={scenario} />}
      <div class="grid">
        {[...new Set(worstFirst.map(axisOf))].map((axis) => (
          <FindingsChart
            key={axis}
            name={axis}
            findings={worstFirst.filter((each) => axisOf(each) === axis)}
            scenario={scenario}
          />
        ))}
      </div>
    </>
  );
}

/** What differs from the baseline, and what to run next. */
function Diagnosis({ scenario }: { scenario: ScenarioResult }): VNode {
  const { ruleChanges, entrantChanges, baselineGames, reproduce, settle, accept } = scenario;
  const changes = [...ruleChanges, ...entrantChanges].map(({ key, from, to }) => [key, valueText(from), valueText(to)]);
  const commands = Object.entries({ Reproduce: reproduce, 'Play on': settle, 'Renew the baseline': accept });
  return (
    <div class="grid">
      {baselineGames !== null && (
        <section class="card">
          <span class="topic">What differs from the baseline</span>
          {changes.length > 0 ? (
            <Table head={['Rule or entrant', 'Baseline', 'Now']} rows={changes} />
          ) : (
            <p>No rule and no entrant. If a figure has drifted, look to the strategies, the code or the scenario.</p>
          )}
        </section>
      )}
      <section class="card">
        <span class="topic">Commands</span>
        {commands
          .filter(([, command]) => command !== null)
          .map(([purpose, command]) => (
            <div key={purpose}>
              <small>{purpose}</small>
              <pre class="command">{command}</pre>
            </div>
          ))}
      </section>
    </div>
  );
}

function barOf(finding: Finding, scenario: ScenarioResult): Bar {
  const { kind, verdict, low, high, min, max } = finding;
  const { figure, before, now, change, interval, allowed } = describeFinding(finding);
  const drift = kind === 'drift';
  const tip = [
    figure,
    drift ? `${before} → ${now}: ${change}` : now,
    `Interval ${interval}; allowed ${allowed}`,
    sentenceCase(verdict) + (verdict === 'inconclusive' ? `: ${whatWouldSettle(finding, scenario)}` : ''),
  ];
  const text = drift ? change.replace(' points', '') : now;
  return {
    label: figure,
    value: drift ? finding.change : finding.value,
    low,
    high,
    allowed: [min, max],
    text: `${text} ${verdict}`,
    tip: tip.join('\n'),
    colour: FILL[verdict],
  };
}

function findingOf(findings: readonly Finding[], scenario: ScenarioResult): string {
  const [worst] = findings;
  const { figure, before, now, allowed } = describeFinding(worst);
  const drift = worst.kind === 'drift';
  if (worst.verdict === 'inconclusive')
    return `${sentenceCase(figure)} is still open: ${whatWouldSettle(worst, scenario)}`;
  if (worst.verdict === 'fail') {
    return sentenceCase(
      drift ? `${figure} moved from ${before} to ${now}` : `${figure} is ${now}, but should be ${allowed}`,
    );
  }
  const subject = findings.length === 1 ? `${sentenceCase(figure)} is` : `All ${findings.length} figures are`;
  return `${subject} ${drift ? 'within tolerance of the baseline' : 'on target'}`;
}

function FindingsChart(props: { name: string; findings: readonly Finding[]; scenario: ScenarioResult }): VNode {
  const { name, findings, scenario } = props;
  const [drift, rate] = [findings[0].kind === 'drift', findings[0].unit === 'rate'];
  const more = findings.length > MOST_BARS ? ` The other ${findings.length - MOST_BARS} are in the table only.` : '';
  return (
    <Chart
      name={name}
      size={findings.length > 8 ? 'tall' : undefined}
      topic={`${drift ? 'Drift' : 'Targets'} · ${countVerdicts(findings)}`}
      finding={findingOf(findings, scenario)}
      note={`A figure passes if its whole whisker is in the shaded range, and fails if none of it is.${more}`}
      records={findings.map(
        ({ figure, build, verdict, before, value, change, low, high, min, max, gamesToSettle }) => ({
          figure,
          build,
          verdict,
          value,
          ...(drift && { before, change }),
          low,
          high,
          min,
          max,
          gamesToSettle,
        }),
      )}
    >
      <Bars
        bars={findings.slice(0, MOST_BARS).map((finding) => barOf(finding, scenario))}
        axis={drift ? `Change from the baseline${rate ? ', in points' : ''}` : rate ? 'Score or share' : 'Mean'}
        tick={rate ? (share) => percentTick(share).replace('%', drift ? '' : '%') : String}
      />
    </Chart>
  );
}
