import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { CheckSummary } from '../../../../sim/analysis/check/history.js';
import type { CheckResult } from '../../../../sim/analysis/check/result.js';
import { countVerdicts, headline, smallPrint } from '../../../../sim/analysis/check/wording.js';
import { counted } from '../../../../sim/analysis/format.js';
import { useData } from '../../api.js';
import { href, navigate } from '../../location.js';
import { type Choice, Select } from '../../parts/fields.js';
import { Loaded, Notice, Warnings } from '../../parts/notice.js';
import { Table } from '../../parts/table.js';
import type { ViewProps } from '../../view.js';
import { dateAndTime } from '../../words.js';
import { Scenario } from './scenario.js';

const POLL_MILLISECONDS = 3000;

function choiceOf(summary: CheckSummary): Choice {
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
  return (
    <>
      <div class="controls">
        <Select
          label="Check"
          value={check}
          choices={(listed.data ?? []).map(choiceOf)}
          onChange={(id) => navigate(href('/checks', { check: id }))}
        />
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
  const rows = scenarios.map(({ verdict, name, title, mode, games, noun, findings }) => [
    <span key="verdict" class={`verdict ${verdict}`}>
      {verdict}
    </span>,
    <a key="name" class="pick" href={href('/checks', { check, scenario: name })} aria-current={name === scenario.name}>
      {name}
    </a>,
    `${title} ${mode}`,
    counted(games, noun),
    countVerdicts(findings),
  ]);
  return (
    <>
      <section class="headline">
        <span class="topic">Check of {dateAndTime(created)}</span>
        <h1>{headline(result)}</h1>
        <p>{smallPrint(result)}</p>
      </section>
      <Warnings warnings={result.warnings} />
      {picked !== null && picked !== scenario?.name && (
        <Notice kind="warning">This check has no scenario “{picked}”.</Notice>
      )}
      <section class="card scenarios">
        <Table head={['Verdict', 'Scenario', 'Game', 'Played', 'Assertions']} rows={rows} />
      </section>
      {scenario && <Scenario key={scenario.name} scenario={scenario} />}
      <footer>
        Check {check}, of {config} against {baseline}. {scenario?.caveat}
      </footer>
    </>
  );
}
