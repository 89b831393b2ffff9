import type { FunctionComponent, VNode } from 'preact';
import { useData, type ViewProps } from '../../api.js';
import { href } from '../../location.js';
import { Loaded, Notice, Warnings } from '../../parts/notice.js';
import { FindingsReport } from '../findings/report.js';
import { SeriesReport } from '../series.js';
import type { BalanceProps } from './field.js';
import { BalanceReport, RunFooter } from './report.js';

export const BalanceView = (props: ViewProps): VNode => <FilteredBalance {...props} Report={BalanceReport} />;
export const SeriesView = (props: ViewProps): VNode => <FilteredBalance {...props} Report={SeriesReport} />;
export const FindingsView = (props: ViewProps): VNode => <FilteredBalance {...props} Report={ServedFindings} />;

function ServedFindings(props: BalanceProps): VNode {
  const playable = useData('offers', { run: props.balance.run }).data?.rules ?? true;
  return (
    <>
      <FindingsReport {...props} playable={playable} />
      {!playable && (
        <Notice kind="warning">
          This dashboard does not have the code that this run was played with, so it cannot try a fix. To give it that,
          start it with <code>sim serve --plugin</code> and your file.
        </Notice>
      )}
    </>
  );
}

/** A view of a run's balance, as the filters in the address narrow it. */
function FilteredBalance({ query, run, Report }: ViewProps & { Report: FunctionComponent<BalanceProps> }): VNode {
  const filter = { strategy: query.get('strategy') ?? '', opponent: query.get('opponent') ?? '' };
  const filtered = filter.strategy !== '' || filter.opponent !== '';
  const whole = useData('balance', { run });
  const narrowed = useData('balance', filtered ? { run, ...filter } : null);
  const { warnings = [] } = whole.data ?? {};
  return (
    <>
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
