// A run played again by a trained player, laid out so that the two can be compared.
import { EFFORT, LEARNED, learnedName } from '../../strategies/generic.js';
import type { Subject } from '../../workers/learned-plans.js';
import { labelParts } from '../plan/guesswork.js';
import { withLearned } from '../plan/learned.js';
import { describePlay } from '../plan/make-plan.js';
import type { Entrant, Plan } from '../plan/plan.js';
import { findMode, findStrategy, type LoadedGame } from '../plan/registry.js';
import { strategiesAmong } from '../reports/format.js';
import { fullBuild } from '../reports/shown-names.js';
import type { KeptTraining } from './kept.js';
import { isLearnedOurs } from './train.js';

export interface Rematch {
  /** The field with the default strategy, if the run itself will not do to compare with. */
  readonly before: Plan | undefined;
  /** It holds the player, so nothing is trained again. */
  readonly after: Plan;
}

const fieldOf = ({ entrants }: Plan): Entrant[] => entrants.filter(({ against }) => !against);
const isCalledByStrategy = (entrant: Entrant): boolean => labelParts(entrant).name === entrant.strategy;

function isLabelledWithStrategy(entrant: Entrant): boolean {
  const { name, unnumbered } = labelParts(entrant);
  return name !== unnumbered || isCalledByStrategy(entrant);
}

/**
 * Runs are compared by their entrants' labels, and players who are all alike by their seats. So a run will not do if
 * the learner would make its labels untrue, or if it has no one written strategy for the learner to replace.
 */
export function canBeComparedWith({ game, plan, recaster }: Subject): boolean {
  const [strategy, ...others] = strategiesAmong(fieldOf(plan));
  if (others.length > 0 || findStrategy(findMode(game, plan.mode), strategy).definition.isLearned) return false;
  const areAlike = plan.seats > 1 && recaster.field.length === 1 && recaster.rivals === recaster.field;
  return areAlike || !fieldOf(plan).some(isLabelledWithStrategy);
}

export function rematchOf(subject: Subject, kept: KeptTraining, dice: Pick<Plan, 'seed' | 'games'>): Rematch {
  const { shard: _shard, precision: _precision, ...run } = subject.plan;
  const { recaster } = subject;
  const before = canBeComparedWith(subject) ? undefined : { ...neutral(recaster.allPlaying(recaster.usual)), ...dice };
  return { before, after: playedBy(subject.game, before ?? { ...run, ...dice }, kept) };
}

/** With labels that stay true whoever plays. */
function neutral(plan: Plan): Plan {
  const entrants = plan.entrants.map((entrant) =>
    entrant.against ? entrant : calledAnew(entrant, fullBuild(entrant, plan.description) || 'Player'),
  );
  return { ...plan, entrants };
}

/** Only an entrant that has no name but its strategy's. */
const calledAnew = (entrant: Entrant, name: string): Entrant =>
  isCalledByStrategy(entrant) ? { ...entrant, label: entrant.label.replace(entrant.strategy, () => name) } : entrant;

function playedBy(game: LoadedGame, plan: Plan, { training: { effort, unaided }, player }: KeptTraining): Plan {
  // `learned` means the aided player. Any other goes into a plan as a file's player does.
  const isOnUse = !unaided && isLearnedOurs(game, plan);
  const key = isOnUse ? learnedName(effort) : `${LEARNED}.${unaided ? 'unaided' : 'aided'}`;
  const strategy = key === learnedName(EFFORT.default) ? LEARNED : key;
  const entrants = plan.entrants.map((entrant) =>
    entrant.against ? entrant : { ...calledAnew(entrant, strategy), strategy },
  );
  const recast = { ...plan, entrants };
  return { ...recast, ...describePlay(withLearned(game, { [key]: [player] }), recast) };
}
