import type { ComponentChildren, VNode } from 'preact';
import type { ExactOdds } from '../../../../sim/analysis/exact-odds.js';
import { asShown } from '../../../../sim/analysis/shown-names.js';
import { post, useData } from '../../api.js';
import { useJob } from '../../parts/job-progress.js';
import { Loaded } from '../../parts/notice.js';

interface SolvedProps {
  readonly run: string;
  /** Default: the whole run. */
  readonly matchup?: readonly string[];
  /** What to show until it is solved, around the control that solves it. */
  offer(control: VNode): ComponentChildren;
  refusal?(fault: string): ComponentChildren;
  children(odds: ExactOdds): ComponentChildren;
}

/** Exact odds, which are heavy work and so wait for a click. */
export function Solved({ run, matchup, offer, refusal = (fault) => fault, children }: SolvedProps): VNode {
  const exact = useData('exact', { run, matchup });
  const job = useJob(exact.reload);
  const control = (
    <div class="stack solving">
      {job.status}
      {!job.busy && (
        <button type="button" class="primary" onClick={() => job.start(() => post('solve', { run, matchup }))}>
          {matchup === undefined ? 'Solve' : 'Solve this matchup'}
        </button>
      )}
    </div>
  );
  return (
    <Loaded from={exact}>
      {({ fault, odds }) =>
        fault !== null ? refusal(fault) : odds === null ? offer(control) : children(asShown(odds))
      }
    </Loaded>
  );
}
