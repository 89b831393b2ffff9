import type { VNode } from 'preact';
import type { ExactOdds } from '../../../../sim/analysis/exact-odds.js';
import { counted } from '../../../../sim/analysis/format.js';
import { useData } from '../../api.js';
import { href, navigate } from '../../location.js';
import { RunSelect } from '../../parts/fields.js';
import { Loaded, Warnings } from '../../parts/notice.js';
import type { ViewProps } from '../../view.js';
import { sentenceCase } from '../../words.js';
import type { Balance } from '../balance/field.js';
import { RunFooter, setting } from '../balance/report.js';
import { BesideChart, ExactMatchupChart, exactRange, GivenAwayChart, seatAdvantage } from './odds-charts.js';
import { Policy } from './policy.js';
import { Solved } from './solved.js';

export function ExactView({ query, runs, run }: ViewProps): VNode {
  const balance = useData('balance', { run });
  return (
    <>
      <div class="controls">
        <RunSelect label="Run" runs={runs} value={run} onChange={(id) => navigate(href('/exact', { run: id }))} />
      </div>
      <Loaded from={balance}>{(data) => <Exact key={data.run} balance={data} query={query} />}</Loaded>
    </>
  );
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
      <p class="hint">{sentenceCase(fault.replace(/^cannot solve this game: /, ''))}.</p>
    </section>
  );
  return (
    <Solved run={run} offer={offer} refusal={refusal}>
      {(odds) => <Report odds={odds} balance={balance} query={query} />}
    </Solved>
  );
}

function Report({ odds, balance, query }: { odds: ExactOdds; balance: Balance; query: URLSearchParams }): VNode {
  return (
    <>
      <section class="headline">
        <span class="topic">
          Exact odds · {odds.description.title} · {odds.mode} · {counted(odds.matchups.length, ['matchup', 'matchups'])}
        </span>
        <h1>
          {exactRange(odds)}.{seatAdvantage(odds)}
        </h1>
        <p>{setting(balance)}</p>
      </section>
      <Warnings warnings={balance.warnings} />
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
