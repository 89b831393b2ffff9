import type { VNode } from 'preact';
import type { ViewProps } from '../../view.js';
import { FilteredBalance } from './filtered.js';
import { BalanceReport } from './report.js';

export function BalanceView(props: ViewProps): VNode {
  return (
    <FilteredBalance {...props} path="/balance">
      {(shown) => <BalanceReport {...shown} />}
    </FilteredBalance>
  );
}
