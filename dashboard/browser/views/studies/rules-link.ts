import { useContext } from 'preact/hooks';
import { pick } from '../../../../sim/base/key-paths.js';
import type { Study } from '../../../../sim/studies/study.js';
import { useData } from '../../api.js';
import { href } from '../../location.js';
import { ChosenRun } from '../../parts/run-menu.js';

/**
 * The Rules view, with some edits to what a study played. It starts from the chosen run if the study did, so there is
 * no link until that is known.
 */
export function useRulesLink(study: Study): (set: readonly string[]) => string | undefined {
  const run = useContext(ChosenRun);
  const isLike = run?.game === study.game && run.mode === study.mode && run.seed === study.seed;
  const { data: plan, busy } = useData('plan', isLike ? { run: run.run } : null);
  const casts = [
    useData('setup', isLike ? { run: run.run } : null),
    useData('setup', isLike ? { study: study.study } : null),
  ];
  const [ofRun, ofStudy] = casts.map(
    ({ data }) => data && JSON.stringify(pick(data.setup, 'entrants', 'against', 'strategies', 'seats', 'stepLimit')),
  );
  const isOfRun =
    plan !== undefined &&
    ofRun !== undefined &&
    ofRun === ofStudy &&
    JSON.stringify(plan.ruleChanges) === JSON.stringify(study.ruleChanges);
  if (busy || casts.some((each) => each.busy)) return () => undefined;
  return (set) => href('/rules', { ...(isOfRun ? { run: run?.run } : { study: study.study }), set });
}
