import type { VNode } from 'preact';
import { counted, strategiesAmong } from '../../../sim/reports/format.js';
import { type SoundRun, useData } from '../api.js';
import { href, navigate, setParam } from '../location.js';
import { Select } from '../parts/fields.js';
import { ResumeButton } from '../parts/resume-button.js';
import { findListed, RunSelect } from '../parts/run-menu.js';
import type { MenuItem, View } from './views.js';

interface RunBarProps {
  readonly view: View;
  readonly item: MenuItem | undefined;
  readonly query: URLSearchParams;
  readonly runs: readonly SoundRun[];
  /** Empty if the view starts from a game. */
  readonly run: string;
}

/** The run being looked at, and its filters. */
export function RunBar({ view, item, query, runs, run }: RunBarProps): VNode {
  const listed = findListed(runs, run);
  // A query suits any run, and so does comparing it with an earlier one. All else in the address is about this one.
  const open = (other: string): void =>
    navigate(
      href(location.pathname, {
        ...item?.params,
        run: other,
        sql: query.get('sql'),
        after: query.has('after') && location.pathname === '/compare' ? other : undefined,
      }),
    );
  const startsFromGame = item?.needs !== 'titles' && view.run === 'optional';
  const none = startsFromGame ? 'None: start from a game' : run === '' ? 'None' : undefined;
  return (
    <div class="controls run-bar">
      <RunSelect label="Run" runs={runs} value={run} none={none} onChange={open} />
      {view.filters === 'apply' && listed && <Filters query={query} run={listed.run} />}
      {listed?.status === 'incomplete' && <ResumeButton run={listed} />}
      {listed && listed.ruleChanges > 0 && (
        <a class="chip" href={href('/rules', { run })}>
          {counted(listed.ruleChanges, ['rule', 'rules'])} changed
        </a>
      )}
    </div>
  );
}

function Filters({ query, run }: { query: URLSearchParams; run: string }): VNode | null {
  const { data: plan, busy } = useData('plan', { run });
  if (plan === undefined || busy) return null;
  const [field, against] = [false, true].map((side) => plan.entrants.filter((each) => each.against === side));
  const strategies = strategiesAmong(field);
  const opponents = (plan.seats === 1 ? [] : against.length > 0 ? against : field).map(({ label }) => label);
  // A filter that is on must stay in sight, so that it can be turned off.
  const narrow = (key: string, label: string, choices: readonly string[], fewest: number): VNode | false =>
    (choices.length >= fewest || query.has(key)) && (
      <Select label={label} value={query.get(key) ?? ''} none="All" choices={choices} onChange={setParam(key)} />
    );
  return (
    <>
      {narrow('strategy', 'Strategy', strategies, 2)}
      {narrow('opponent', 'Opponent', opponents, against.length > 0 ? 2 : 3)}
    </>
  );
}
