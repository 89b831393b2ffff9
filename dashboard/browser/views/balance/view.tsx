import type { FunctionComponent, VNode } from 'preact';
import { strategiesAmong } from '../../../../sim/reports/format.js';
import { useData, type ViewProps } from '../../api.js';
import { href, setParam } from '../../location.js';
import { findListed, openRun, RunSelect, Select } from '../../parts/fields.js';
import { Loaded, Warnings } from '../../parts/notice.js';
import { FindingsReport } from '../findings.js';
import { SeriesReport } from '../series.js';
import type { BalanceProps } from './field.js';
import { BalanceReport, RunFooter } from './report.js';

export const BalanceView = (props: ViewProps): VNode => <FilteredBalance {...props} Report={BalanceReport} />;
export const FindingsView = (props: ViewProps): VNode => <FilteredBalance {...props} Report={FindingsReport} />;
export const SeriesView = (props: ViewProps): VNode => <FilteredBalance {...props} Report={SeriesReport} />;

/** The controls that pick a run and narrow it, over a view of its balance. */
function FilteredBalance({ query, runs, run, Report }: ViewProps & { Report: FunctionComponent<BalanceProps> }): VNode {
  const filter = { strategy: query.get('strategy') ?? '', opponent: query.get('opponent') ?? '' };
  const filtered = filter.strategy !== '' || filter.opponent !== '';
  const whole = useData('balance', { run });
  const narrowed = useData('balance', filtered ? { run, ...filter } : null);
  const { entrants = [], against = [], seats = [], warnings = [] } = whole.data ?? {};
  const strategies = strategiesAmong(entrants);
  const opponents = (seats.length === 1 ? [] : against.length > 0 ? against : entrants).map(({ label }) => label);

  // A run has one mode, so another mode means the latest run of the same game in that mode.
  const listed = findListed(runs, run);
  const siblings = runs.filter(({ game }) => game === listed?.game);
  const modes = [...new Set(siblings.map(({ mode }) => mode))].sort();
  const openMode = (mode: string): void => openRun(siblings.find((each) => each.mode === mode)?.run);
  const narrow = (key: keyof typeof filter, label: string, choices: readonly string[]): VNode => (
    <Select label={label} value={filter[key]} none="All" choices={choices} onChange={setParam(key, { run })} />
  );

  return (
    <>
      <div class="controls">
        <RunSelect runs={runs} value={run} />
        {modes.length > 1 && <Select label="Mode" value={listed?.mode ?? ''} choices={modes} onChange={openMode} />}
        {strategies.length > 1 && narrow('strategy', 'Strategy', strategies)}
        {opponents.length > (against.length > 0 ? 1 : 2) && narrow('opponent', 'Opponent', opponents)}
      </div>
      {filtered && <Warnings warnings={warnings} />}
      <Loaded from={filtered ? narrowed : whole}>
        {(balance) => (
          <>
            <Report
              balance={balance}
              gamesLink={(games) => href('/replay', { run: balance.run, ...balance.filter, ...games })}
            />
            <RunFooter balance={balance} />
          </>
        )}
      </Loaded>
    </>
  );
}
