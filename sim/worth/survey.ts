// Finds a game's options by playing it, and says where a ban of one makes its worth doubtful.
import { learnAhead } from '../../workers/learn-ahead.js';
import type { LearnedOptions } from '../../workers/learned-plans.js';
import type { Pool } from '../../workers/pool.js';
import { solveAhead } from '../../workers/solve-all.js';
import type { OptionUse, Survey, SurveyReply, SurveyTask } from '../../workers/survey-task.js';
import { InputError, messageOf, RunError } from '../base/errors.js';
import type { Plan } from '../plan/plan.js';
import { definitionOf, findMode, findStrategy, playsPerfectly, roleOf } from '../plan/registry.js';
import { firstFew, listed, percent, strategiesAmong } from '../reports/format.js';

export type { OptionUse, Survey };

/** Each is a column, and another game to play wherever it is taken. */
export const MOST_OPTIONS = 300;

/** An option that is offered less often than once in these is worth under a tenth of a point. */
const GAMES = 4000;
const FEWEST_GAMES = 500;
const GAMES_WITH_SEARCH = 100;

export const quoted = (label: string): string => `“${label}”`;

/** It throws the signal's reason if it is stopped. */
export async function surveyOptions(
  given: Plan,
  pool: Pool,
  options: LearnedOptions,
  only: Partial<SurveyTask> = {},
): Promise<Survey> {
  const { signal } = options;
  const { bans: _bans, ...plan } = await learnAhead(given, pool, options);
  const mode = findMode(await definitionOf(plan), plan.mode);
  const perfect = plan.entrants.filter((entrant) => playsPerfectly(mode, entrant));
  const searches = plan.entrants.some(
    (entrant) =>
      !perfect.includes(entrant) && findStrategy(roleOf(mode, entrant.against), entrant.strategy).definition.looksAhead,
  );
  const task: SurveyTask = {
    plan: JSON.stringify(plan),
    policies: await solveAhead(plan, pool, options),
    games: searches ? Math.min(plan.games, GAMES_WITH_SEARCH) : Math.max(FEWEST_GAMES, Math.min(plan.games, GAMES)),
    // Perfect play would have to be solved again for each.
    tried: perfect.length > 0 ? 0 : MOST_OPTIONS,
    ...only,
  };
  const reply = await pool.call<SurveyReply>('surveyTask', task, signal).catch((error: unknown) => {
    throw new RunError(`finding the game's options failed: ${messageOf(error)}`);
  });
  signal?.throwIfAborted();
  if (reply !== undefined && 'result' in reply) return reply.result;
  throw reply?.refused ? new InputError(reply.failure) : new RunError(`with seed ${plan.seed}: ${reply?.failure}`);
}

const MOST_TOLD = 3;

/** For the options that are measured. */
export function banWarnings(plan: Plan, uses: readonly Pick<OptionUse, 'label' | 'underBan'>[]): string[] {
  const tried = uses.flatMap(({ label, underBan }) => (underBan ? { label, ...underBan } : []));
  const insisted = tried.filter((each) => each.insisted > 0);
  const endless = tried.filter((each) => each.unfinished > 0.05 * each.games);
  const players = listed(strategiesAmong(plan.entrants.filter(({ against }) => !against)), 'or');
  const cases = insisted.map(
    (each) =>
      `${quoted(each.label)} in ${percent(each.insisted / each.decisions, 0)} of the decisions that its ban changed ` +
      `(mostly replaced by ${quoted(`${each.insteadWhenInsisting}`)})`,
  );
  const stalls = endless.map(
    ({ label, unfinished, games }) => `${quoted(label)} (${unfinished} of ${games} that were tried)`,
  );
  return [
    insisted.length > 0 &&
      `${players} picked a banned option anyway: ${listed(firstFew(cases, MOST_TOLD))}. The option that it takes most ` +
        'readily was played in its place, so those worths may be too high. A strategy that picks from "options" avoids this.',
    endless.length > 0 &&
      `Some ${plan.description.noun[1]} passed the step limit, and so scored nothing, without ${listed(firstFew(stalls, MOST_TOLD))}.`,
  ].filter((warning) => warning !== false);
}
