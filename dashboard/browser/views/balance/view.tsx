import type { ComponentChildren, VNode } from 'preact';
import type { ViewProps } from '../../api.js';
import { useData } from '../../api.js';
import { changed, href, navigate } from '../../location.js';
import { findListed, RunSelect, Select } from '../../parts/fields.js';
import { Loaded, Warnings } from '../../parts/notice.js';
import { FindingsReport } from '../findings.js';
import { type BalanceProps, strategiesOf } from './field.js';
import { BalanceReport, RunFooter } from './report.js';

interface FilteredProps extends ViewProps {
  /** That of the view, which another run opens in. */
  readonly path: string;
  children(props: BalanceProps): ComponentChildren;
}

/** The controls that pick a run and narrow it, over a view of its balance. */
export function FilteredBalance({ query, runs, run, path, children }: FilteredProps): VNode {
  const filter = { strategy: query.get('strategy') ?? '', opponent: query.get('opponent') ?? '' };
  const filtered = filter.strategy !== '' || filter.opponent !== '';
  const whole = useData('balance', { run });
  const narrowed = useData('balance', filtered ? { run, ...filter } : null);
  const { entrants = [], against = [], seats = [], warnings = [] } = whole.data ?? {};
  const strategies = strategiesOf(entrants);
  const opponents = seats.length === 1 ? [] : against.length > 0 ? against : entrants;

  // A run has one mode, so another mode means the latest run of the same game in that mode.
  const listed = findListed(runs, run);
  const siblings = runs.filter(({ game }) => game === listed?.game);
  const modes = [...new Set(siblings.map(({ mode }) => mode))].sort();
  const open = (id: string | undefined): void => navigate(href(path, { run: id }));

  return (
    <>
      <div class="controls">
        <RunSelect label="Run" runs={runs} value={run} onChange={open} />
        {modes.length > 1 && (
          <Select
            label="Mode"
            value={listed?.mode ?? ''}
            choices={modes}
            onChange={(mode) => open(siblings.find((each) => each.mode === mode)?.run)}
          />
        )}
        {strategies.length > 1 && (
          <Select
            label="Strategy"
            value={filter.strategy}
            choices={[['', 'All'], ...strategies]}
            onChange={(strategy) => navigate(changed({ run, strategy }))}
          />
        )}
        {opponents.length > (against.length > 0 ? 1 : 2) && (
          <Select
            label="Opponent"
            value={filter.opponent}
            choices={[['', 'All'], ...opponents.map(({ label }) => label)]}
            onChange={(opponent) => navigate(changed({ run, opponent }))}
          />
        )}
      </div>
      {filtered && <Warnings warnings={warnings} />}
      <Loaded from={filtered ? narrowed : whole}>
        {(balance) => (
          <>
            {children({
              balance,
              gamesLink: (selection) => href('/replay', { run: balance.run, ...balance.filter, ...selection }),
            })}
            <RunFooter balance={balance} />
          </>
        )}
      </Loaded>
    </>
  );
}

export function BalanceView(props: ViewProps): VNode {
  return (
    <FilteredBalance {...props} path="/balance">
      {(shown) => <BalanceReport {...shown} />}
    </FilteredBalance>
  );
}

export function FindingsView(props: ViewProps): VNode {
  return (
    <FilteredBalance {...props} path="/findings">
      {(shown) => <FindingsReport {...shown} />}
    </FilteredBalance>
  );
}
