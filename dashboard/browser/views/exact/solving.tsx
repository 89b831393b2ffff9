// Exact odds are heavy work, so those that are not kept already wait for a click.
import type { VNode } from 'preact';
import { listed } from '../../../../sim/reports/format.js';
import { asShown } from '../../../../sim/reports/shown-names.js';
import type { ExactOdds } from '../../../../sim/runs/exact-odds.js';
import { type Data, type Loading, post, useData } from '../../api.js';
import { href } from '../../location.js';
import { Button } from '../../parts/fields.js';
import { useJob } from '../../parts/jobs.js';
import type { Balance } from '../balance/field.js';

export interface Solved {
  readonly odds: ExactOdds;
  /** Whether they are for the run's own strategies. If not, they are for perfect play. */
  readonly asPlayed: boolean;
}

/** Under the run's own names, which a plan of one matchup, or of other strategies, would not give. */
export function solvedIn({ odds, perfectOdds }: Data<'exact'>, { shownNames }: Balance): Solved | undefined {
  const found = odds ?? perfectOdds;
  return found === null ? undefined : { odds: asShown({ ...found, shownNames }), asPlayed: odds !== null };
}

export interface Solving {
  readonly known: Loading<Data<'exact'>>;
  /** A button that solves it, and what there is to say of that. */
  control(text: string): VNode;
}

/** Of one matchup, or by default of the whole run. */
export function useSolving(run: string, matchup?: readonly string[]): Solving {
  const known = useData('exact', { run, matchup });
  // A matchup is one job, whichever of its sides is being looked at.
  const job = useJob(href('solve', { run, matchup: matchup?.toSorted() }), known.reload);
  const { inexact = [], perfectOdds = null } = known.data ?? {};
  const perfect = inexact.length > 0;
  const solve = (): void => job.start(() => post('solve', { run, matchup, perfect }));
  const control = (text: string): VNode => (
    <div class="stack solving">
      {perfect && (
        <p class="hint">
          A strategy that looks ahead, as {listed(inexact)} {inexact.length === 1 ? 'does' : 'do'}, has no exact odds,
          so these are for perfect play.
        </p>
      )}
      {job.status}
      {!(perfect && perfectOdds !== null) && (
        <Button text={job.busy ? 'Solving…' : text} class="primary" disabled={job.busy} onClick={solve} />
      )}
    </div>
  );
  return { known, control };
}
