import { InputError } from '../../base/errors.js';
import { withCommas } from '../../base/numbers.js';
import { systemCause } from '../../base/system-errors.js';
import { worstOf } from '../../check/result.js';
import { resolveTargets, type Target } from '../../check/targets.js';
import { DEFAULT_GAMES, makePlan } from '../../plan/make-plan.js';
import { withOrigins } from '../../plan/origins.js';
import type { Plan } from '../../plan/plan.js';
import { definitionOf, findMode } from '../../plan/registry.js';
import { scheduleOf } from '../../plan/schedule.js';
import { refuseWhatIsLocked } from '../../plugins/unlocks.js';
import { onFreshSeed, requestWarnings } from '../plans.js';
import type { Session } from '../session.js';
import { flag, type Prepared, playFlagsOf, type SeededRequest, type StudyKind } from '../study.js';
import { type ConfigLine, parseTarget, resolveKnobs, textOf, type WrittenKnob, whereOf } from './config.js';
import { comesNearer, confirm } from './confirm.js';
import { Evaluations } from './evaluations.js';
import { RulesEvaluator } from './evaluator.js';
import { checkDestination, type Destination, overlayHeader, writeOverlay } from './overlay-file.js';
import { type TunedValue, type TuneResult, verdictOf, warningsOf } from './result.js';
import { gamesToSearch, searchRules } from './search.js';
import { after, type Point, Space } from './space.js';

interface TuneOptions {
  readonly vary: readonly ConfigLine[];
  readonly targets: readonly ConfigLine[];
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
  const workshop = new RulesEvaluator(game, request, plan, new Space(knobs), targetsOf);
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
async function refuseUselessLines(workshop: RulesEvaluator, knobs: readonly WrittenKnob[]): Promise<void> {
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

interface TuneJob {
  readonly workshop: RulesEvaluator;
  /** The words after `sim`. */
  readonly command: readonly string[];
  /** The most games for the search, those in a first trial, and those in a usual run. */
  readonly budget: number;
  readonly firstGames: number;
  readonly usualGames: number;
  readonly out: Destination | undefined;
}

const OUTCOMES = { pass: 'met', inconclusive: 'unconfirmed', fail: 'missed' } as const;

/** Searches, confirms on a fresh seed, and writes the overlay if the targets are met. */
async function performTune(session: Session, job: TuneJob): Promise<TuneResult> {
  const { workshop, budget, usualGames } = job;
  const { space, refusals } = workshop;
  session.expect(budget);
  const trials = new Evaluations((stints) => workshop.play(session, stints), job.firstGames, budget);
  const { trial, cutShort, exhaustive } = await searchRules(space, trials);

  const [given, tuned] = [await workshop.setUp(space.home), await workshop.setUp(trial.point)];
  const changes = changesAt(space, trial.point, given.plan);
  const freshSeed = onFreshSeed(given.plan).seed;
  // Enough for figures worth showing, though fewer might settle the targets.
  const fewest = Math.min(budget, Math.max(trials.gamesAt(trial.level), usualGames / 5));
  const after = await confirm(session, tuned, freshSeed, [fewest, budget]);
  const enough = Math.min(after.games, usualGames);
  const before = changes.length === 0 ? after : await confirm(session, given, freshSeed, [enough, enough]);

  const outcome = OUTCOMES[worstOf(after.findings.map(({ verdict }) => verdict))];
  const better =
    changes.length > 0 && (outcome === 'met' || (await comesNearer(session, [given, tuned], freshSeed, enough)));
  const { tried, spent: games } = trials;
  const gamesNeeded = cutShort ? Number(Math.max(3 * budget, gamesToSearch(space, trials)).toPrecision(2)) : null;
  const search = {
    keys: space.knobs.length,
    tried,
    refused: refusals.length,
    games,
    exhaustive,
    cutShort,
    gamesNeeded,
  };
  const found = {
    outcome,
    changes,
    better,
    change: space.changeOf(trial.point),
    seats: given.plan.seats,
    freshSeed,
    before,
    after,
    search,
  };
  const overlay =
    outcome === 'met' ? overlayHeader(job.command, changes) + (await workshop.overlayOf(tuned.plan)) : null;
  const warnings = warningsOf(found, refusals[0], budget);
  let out: string | null = null;
  try {
    if (overlay !== null && job.out && (changes.length > 0 || job.out.file)) out = writeOverlay(job.out, overlay);
  } catch (error) {
    warnings.push(`The overlay was not written, but the stored study has it: ${systemCause(error)}.`);
  }
  return { verdict: verdictOf(found, given.plan.description.noun), warnings, ...found, overlay, out };
}

function changesAt(space: Space, point: Point, { rules, ruleChanges, description }: Plan): TunedValue[] {
  const origins = withOrigins(rules, description.stated, ruleChanges);
  return space.changedKnobs(point).map((knob) => {
    const { key, values, home } = space.knobs[knob];
    // A key may hold a whole list or map, which is the author's if any part of it is.
    const parts = origins.filter((each) => `${each.key}.`.startsWith(`${key}.`)).map(({ origin }) => origin);
    const origin = (['stated', 'changed'] as const).find((each) => parts.includes(each)) ?? 'ours';
    return { key, from: values[home], to: values[point[knob]], origin };
  });
}
