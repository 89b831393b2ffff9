import { InputError } from '../../engine/errors.js';
import { DEFAULT_GAMES, makePlan } from '../../plan/make-plan.js';
import { withCommas } from '../../plan/numbers.js';
import type { Plan } from '../../plan/plan.js';
import { refuseWhatIsLocked } from '../../plan/plugins/unlocks.js';
import { definitionOf, findMode } from '../../plan/registry.js';
import { scheduleOf } from '../../plan/schedule.js';
import { resolveTargets, type Target } from '../check/targets.js';
import { flag, playFlagsOf } from '../studies/command.js';
import type { Session } from '../studies/session.js';
import type { Prepared, SeededRequest, StudyKind } from '../studies/study.js';
import { requestWarnings } from '../studies/warnings.js';
import { type Line, parseTarget, textOf, whereOf } from './brief.js';
import { resolveKnobs, type WrittenKnob } from './knobs.js';
import { checkDestination, type Destination } from './overlay-file.js';
import { performTune } from './perform.js';
import type { TuneResult } from './result.js';
import { after, Space } from './space.js';
import { Workshop } from './workshop.js';

export interface TuneOptions {
  readonly vary: readonly Line[];
  readonly targets: readonly Line[];
  /** Without one, the overlay is only in the result. */
  readonly out?: Destination | undefined;
}

/** The search's games, in runs of the mode's usual size. */
const USUAL_RUNS = 300;
const FIRST_GAMES_EACH = 400;
/** A smaller budget than this many first trials would make them smaller. */
const FEWEST_TRIALS = 500;

export const TUNE: StudyKind<TuneOptions, TuneResult> = {
  name: 'tune',
  flagsOf: ({ vary, targets }) => [...flag('--vary', vary.map(textOf)), ...flag('--target', targets.map(textOf))],
  prepare,
};

async function prepare(request: SeededRequest, options: TuneOptions): Promise<Prepared<TuneResult>> {
  const { vary, targets, out } = options;
  if (vary.length === 0) throw new InputError('name the rules keys that may vary, as in --vary KEY=1..5');
  if (targets.length === 0) throw new InputError('give a target, as in --target "gap: entrants, max: 10%"');
  const plan = await makePlan(request);
  const game = await definitionOf(plan);
  refuseWhatIsLocked(game, { set: vary.map(textOf) });
  const knobs = resolveKnobs(plan.rules, vary);
  const written = targets.map(parseTarget);
  const targetsOf = (each: Plan): Target[] =>
    resolveTargets(each, written, (place) => whereOf('--target', targets[place]));
  targetsOf(plan);
  const workshop = new Workshop(game, request, plan, new Space(knobs), targetsOf);
  await refuseUselessLines(workshop, knobs);
  if (out !== undefined) checkDestination(out);

  const usualGames = findMode(game, plan.mode).defaultGames ?? DEFAULT_GAMES;
  const budget = request.games ?? USUAL_RUNS * usualGames;
  const command = ['tune', ...playFlagsOf(request), ...TUNE.flagsOf(options)];
  const job = { workshop, command, budget, usualGames, firstGames: firstGamesOf(plan, budget), out };
  const perform = async (session: Session): Promise<TuneResult> => {
    const result = await performTune(session, job);
    return { ...result, warnings: [...requestWarnings(request, plan), ...result.warnings] };
  };
  return { plan, perform };
}

/** Whole rounds of the schedule. */
function firstGamesOf(plan: Plan, budget: number): number {
  const { cycle } = scheduleOf(plan);
  if (budget < cycle)
    throw new InputError(`--games ${budget}: one round of this field takes ${withCommas(cycle)} games`);
  const field = plan.entrants.filter(({ against }) => !against).length;
  const wanted = (FIRST_GAMES_EACH * field) / (field < plan.entrants.length ? 1 : plan.seats);
  return Math.ceil(Math.min(wanted, budget / FEWEST_TRIALS) / cycle) * cycle;
}

/** Some values may be illegal, or legal only along with others, but a line with no legal value is a mistake. */
async function refuseUselessLines(workshop: Workshop, knobs: readonly WrittenKnob[]): Promise<void> {
  const { space } = workshop;
  for (const where of new Set(knobs.map((knob) => knob.where))) {
    let reason: unknown;
    for (const move of space.movesFrom(space.home).filter(({ knob }) => knobs[knob].where === where)) {
      reason = await workshop.trySetUp(after(space.home, move));
      if (typeof reason !== 'string') break;
    }
    if (typeof reason === 'string') throw new InputError(`${where}: the game allows none of these values: ${reason}`);
  }
}
