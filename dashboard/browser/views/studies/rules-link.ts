import { useContext } from 'preact/hooks';
import type { Study } from '../../../../sim/studies/study.js';
import { useData } from '../../api.js';
import { href } from '../../location.js';
import { ChosenRun } from '../../parts/run-menu.js';

/** The Rules view, with some edits to what a study played. It starts from the chosen run if the study did. */
export function useRulesLink(study: Study): (set: readonly string[]) => string {
  const run = useContext(ChosenRun);
  const isLike = run?.game === study.game && run.mode === study.mode && run.seed === study.seed;
  const { data: plan } = useData('plan', isLike ? { run: run.run } : null);
  const isOfRun = plan !== undefined && JSON.stringify(plan.ruleChanges) === JSON.stringify(study.ruleChanges);
  return (set) => href('/rules', { ...(isOfRun ? { run: run?.run } : { study: study.study }), set });
}
