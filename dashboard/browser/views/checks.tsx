import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy, pick } from '../../../sim/base/key-paths.js';
import type { CheckSummary } from '../../../sim/check/history.js';
import type { AssertionResult, CheckResult, ScenarioResult } from '../../../sim/check/result.js';
import {
  concerns,
  countVerdicts,
  describeAssertion,
  headline,
  overview,
  smallPrint,
  whatWouldSettle,
} from '../../../sim/check/wording.js';
import { capitalised, counted } from '../../../sim/reports/format.js';
import { useData, type ViewProps } from '../api.js';
import { type Bar, Bars } from '../charts/bars.js';
import type { Columns } from '../charts/columns.js';
import { Chart } from '../charts/drawing.js';
import { COLOUR, percentTick } from '../charts/style.js';
import { href, navigate } from '../location.js';
import { Select, type SelectOption } from '../parts/fields.js';
import { Headline, Loaded, Notice, Warnings } from '../parts/notice.js';
import { DownloadsOf, Table } from '../parts/table.js';
import { changeCells, dateAndTime } from '../words.js';

const POLL_MILLISECONDS = 3000;

function choiceOf(summary: CheckSummary): SelectOption {
  if (summary.verdict === 'damaged') return [summary.check, `${summary.check} · damaged`];
  const scenarios = counted(summary.scenarios.length, ['scenario', 'scenarios']);
  return [summary.check, `${dateAndTime(summary.created)} · ${summary.verdict} · ${scenarios}`];
}

export function ChecksView({ query }: ViewProps): VNode {
  const listed = useData('checks', {}, POLL_MILLISECONDS);
  // A check made meanwhile must not take the place of the one being read.
  const latest = useMemo(() => listed.data?.[0]?.check, [!listed.data?.length]);
  const check = query.get('check') ?? latest;
  const result = useData('check', check === undefined ? null : { check });
  if (check === undefined) return <Loaded from={listed}>{() => <Welcome />}</Loaded>;
  const choices = (listed.data ?? []).map(choiceOf);
  const open = (id: string): void => navigate(href('/checks', { check: id }));
  return (
    <>
      <div class="controls">
        <Select label="Check" value={check} choices={choices} onChange={open} />
      </div>
      <Loaded from={result}>{(data) => <Check result={data} picked={query.get('scenario')} />}</Loaded>
    </>
  );
}

function Welcome(): VNode {
  return (
    <section class="card welcome">
      <h1>Has the balance moved?</h1>
      <p class="muted">There are no checks yet. These commands write the scenarios, play a baseline, and check it.</p>
      <pre class="command">{'sim new check\nsim check --update\nsim check'}</pre>
    </section>
  );
}

function Check({ result, picked }: { result: CheckResult; picked: string | null }): VNode {
  const { check, created, config, baseline, scenarios } = result;
  const scenario =
    scenarios.find(({ name }) => name === picked) ??
    scenarios.find(({ verdict }) => verdict === result.verdict) ??
    scenarios[0];
  const { head, rows: cells } = overview(result);
  const rows = cells.map(([verdict, name, ...rest]) => [
    <span key="verdict" class={`verdict ${verdict}`}>
      {verdict}
    </span>,
    <a key="name" class="pick" href={href('/checks', { check, scenario: name })} aria-current={name === scenario.name}>
      {name}
    </a>,
    ...rest,
  ]);
  return (
    <>
      <Headline topic={`Check of ${dateAndTime(created)}`} title={headline(result)} warnings={result.warnings}>
        <p>{smallPrint(result)}</p>
      </Headline>
      {picked !== null && picked !== scenario?.name && (
        <Notice kind="warning">This check has no scenario “{picked}”.</Notice>
      )}
      <section class="card scenarios">
        <Table head={head} rows={rows} />
      </section>
      {scenario && (
        <DownloadsOf.Provider value={`check ${check} ${scenario.name}`}>
          <Scenario key={scenario.name} scenario={scenario} />
        </DownloadsOf.Provider>
      )}
      <footer>
        Check {check}, of {config} against {baseline}. {scenario?.caveat}
      </footer>
    </>
  );
}

export const MOST_BARS = 40;
const FILL = { pass: COLOUR.above, fail: COLOUR.below, inconclusive: COLOUR.neutral };

/** Rates share an axis. Means have units of their own, so they share one only where their limits are the same. */
const axisOf = ({ kind, unit, min, max }: AssertionResult): string =>
  unit === 'rate' ? kind : `${kind}-${min}-${max}`;

function Scenario({ scenario }: { scenario: ScenarioResult }): VNode {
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
        {[...groupBy(worstFirst, axisOf)].map(([axis, group]) => (
          <FindingsChart key={axis} name={axis} findings={group} scenario={scenario} />
        ))}
      </div>
    </>
  );
}

export function CommandLine({ purpose, command }: { purpose: string; command: string }): VNode {
  return (
    <div>
      <small>{purpose}</small>
      <pre class="command">{command}</pre>
    </div>
  );
}

/** What differs from the baseline, and what to run next. */
function Diagnosis({ scenario }: { scenario: ScenarioResult }): VNode {
  const { ruleChanges, entrantChanges, baselineGames, reproduce, settle, accept } = scenario;
  const changes = [...ruleChanges, ...entrantChanges].map(changeCells);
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
        {commands.map(
          ([purpose, command]) => command && <CommandLine key={purpose} purpose={purpose} command={command} />,
        )}
      </section>
    </div>
  );
}

/** Where an assertion stands in the range that it is allowed. */
export function assertionBar(finding: AssertionResult, text: string, tip: string): Bar {
  const { kind, verdict, low, high, min, max } = finding;
  const value = kind === 'drift' ? finding.change : finding.value;
  const label = describeAssertion(finding).figure;
  return { label, value, low, high, allowed: [min, max], text, tip, colour: FILL[verdict] };
}

function barOf(finding: AssertionResult, scenario: ScenarioResult): Bar {
  const { kind, verdict } = finding;
  const { figure, before, now, change, interval, allowed } = describeAssertion(finding);
  const drift = kind === 'drift';
  const tip = [
    figure,
    drift ? `${before} → ${now}: ${change}` : now,
    `Interval ${interval}; allowed ${allowed}`,
    capitalised(verdict) + (verdict === 'inconclusive' ? `: ${whatWouldSettle(finding, scenario)}` : ''),
  ];
  const text = drift ? change.replace(' points', '') : now;
  return assertionBar(finding, `${text} ${verdict}`, tip.join('\n'));
}

function findingOf(findings: readonly AssertionResult[], scenario: ScenarioResult): string {
  const [worst] = findings;
  const { figure, before, now, allowed } = describeAssertion(worst);
  const drift = worst.kind === 'drift';
  if (worst.verdict === 'inconclusive')
    return `${capitalised(figure)} is still open: ${whatWouldSettle(worst, scenario)}`;
  if (worst.verdict === 'fail') {
    return capitalised(
      drift ? `${figure} moved from ${before} to ${now}` : `${figure} is ${now}, but should be ${allowed}`,
    );
  }
  const subject = findings.length === 1 ? `${capitalised(figure)} is` : `All ${findings.length} figures are`;
  return `${subject} ${drift ? 'within tolerance of the baseline' : 'on target'}`;
}

/** Drift is judged by the change, and a target by the figure itself. */
function columnsOf(findings: readonly AssertionResult[], { noun }: ScenarioResult): Columns {
  const [drift, rate] = [findings[0].kind === 'drift', findings[0].unit === 'rate'];
  const level = rate ? 'share' : 'number';
  const judged = rate && drift ? 'points' : level;
  const isEmpty = (key: keyof AssertionResult): boolean => findings.every((each) => each[key] === null);
  return {
    build: { last: true, hidden: findings.every(({ figure, build }) => figure.includes(build ?? '')) },
    value: { heading: 'Now', unit: level },
    before: { heading: 'Baseline', unit: level },
    change: { heading: rate ? 'Change, in points' : 'Change', unit: judged },
    low: { heading: 'Interval' },
    min: { unit: judged, hidden: isEmpty('min') },
    max: { unit: judged, hidden: isEmpty('max') },
    gamesToSettle: { heading: `${capitalised(noun[1])} to settle it`, hidden: isEmpty('gamesToSettle') },
  };
}

function FindingsChart(props: { name: string; findings: readonly AssertionResult[]; scenario: ScenarioResult }): VNode {
  const { name, findings, scenario } = props;
  const [drift, rate] = [findings[0].kind === 'drift', findings[0].unit === 'rate'];
  const records = findings.map((each) => ({
    ...pick(each, 'figure', 'build', 'verdict', 'value'),
    ...(drift && pick(each, 'before', 'change')),
    ...pick(each, 'low', 'high', 'min', 'max', 'gamesToSettle'),
  }));
  const more = findings.length > MOST_BARS ? ` The other ${findings.length - MOST_BARS} are in the table only.` : '';
  return (
    <Chart
      name={name}
      size={findings.length > 8 ? 'tall' : undefined}
      topic={`${drift ? 'Drift' : 'Targets'} · ${countVerdicts(findings)}`}
      finding={findingOf(findings, scenario)}
      note={`A figure passes if its whole whisker is in the shaded range, and fails if none of it is.${more}`}
      records={records}
      columns={columnsOf(findings, scenario)}
    >
      <Bars
        bars={findings.slice(0, MOST_BARS).map((finding) => barOf(finding, scenario))}
        axis={drift ? `Change from the baseline${rate ? ', in points' : ''}` : rate ? 'Score or share' : 'Mean'}
        tick={rate ? (share) => percentTick(share).replace('%', drift ? '' : '%') : String}
      />
    </Chart>
  );
}
