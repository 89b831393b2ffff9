import type { VNode } from 'preact';
import type { ViewProps } from '../../view.js';
import { FilteredBalance } from '../balance/view.js';
import { FindingsReport } from './report.js';

export function FindingsView(props: ViewProps): VNode {
  return (
    <FilteredBalance {...props} path="/findings">
      {(shown) => <FindingsReport {...shown} />}
    </FilteredBalance>
  );
}
