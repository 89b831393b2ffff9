import type { Pool } from '../../workers/pool.js';
import { type SolveOptions, solveAll } from '../../workers/solve-all.js';
import { withSolvingPool } from '../../workers/solving-pool.js';
import { InputError, RunError } from '../engine/errors.js';
import type { Answers, Showing } from '../engine/solver/answers.js';
import { checkSeats, whyUnsolvable } from '../engine/solver/solvable.js';
import { makePlan } from '../plan/make-plan.js';
import { gameOf, OPTIMAL } from '../plan/perfect-players.js';
import type { Entrant, Plan, PlayRequest } from '../plan/plan.js';
import { sumOf } from '../stats/linear.js';
import type { EntrantChart, ExactEntrant, ExactMatchup, ExactOdds, ScoredOdds } from './exact-odds.js';
import { shownNamesOf } from './shown-names.js';
import { Agenda, type SideAnswers } from './solve-agenda.js';

/** Exact odds for what a request would play. Sides that are given no strategy play perfectly. */
export function solve(
  request: PlayRequest,
  options: SolveOptions & { workers?: number | undefined } = {},
): Promise<ExactOdds> {
  return withSolvingPool(options.workers, async (pool) => solvePlan(await planToSolve(request), pool, options));
}

export function planToSolve(request: PlayRequest): Promise<Plan> {
  if (request.games !== undefined) throw new InputError('--games: exact odds take no number of games');
  if (request.stepLimit !== undefined) throw new InputError('--step-limit: exact odds have no step limit');
  if (request.seed !== undefined && request.sample === undefined) {
    throw new InputError('--seed: exact odds roll no dice, so a seed is only for --sample');
  }
  return makePlan({ ...request, defaultStrategy: OPTIMAL }).catch(async (error: unknown) => {
    // Where `optimal` cannot play, the solver itself is left to refuse, as it can better tell why.
    const plan = await makePlan(request);
    if (whyUnsolvable((await gameOf(plan)).game) === undefined) throw error;
    return plan;
  });
}

/** One side of a matchup, with its answers in each seat that it takes. */
interface View {
  readonly entrant: Entrant;
  readonly bySeat: readonly (SideAnswers & { readonly seat: number })[];
}

/** Exact odds for any plan, such as a stored run's, with the strategies that it has. */
export async function solvePlan(plan: Plan, pool: Pool, options: SolveOptions = {}): Promise<ExactOdds> {
  const { mode, game } = await gameOf(plan);
  checkSeats(plan.seats);
  const agenda = new Agenda(plan, mode, game);
  const asked = matchupsOf(plan).map((sides) => {
    const lineups = plan.description.fixedSeats || plan.seats === 1 ? [sides] : [sides, sides.toReversed()];
    return { sides, readers: lineups.map((lineup) => ({ lineup, read: agenda.add(lineup) })) };
  });

  const counts = { solved: 0, cached: 0 };
  const jobs = agenda.items.map((item) => ({
    ...item,
    take(answers: Answers, cached: boolean): void {
      item.answers = answers;
      counts[cached ? 'cached' : 'solved']++;
    },
  }));
  await solveAll(agenda.plan, jobs, pool, options);
  if (counts.solved + counts.cached < jobs.length) throw new RunError('solving was interrupted');

  const matchups = asked.map(({ sides, readers }) =>
    sides.map((entrant): View => {
      const bySeat = readers.map(({ lineup, read }) => ({
        seat: lineup.indexOf(entrant),
        ...read(lineup.indexOf(entrant)),
      }));
      return { entrant, bySeat };
    }),
  );
  const views = matchups.flat();
  const standings = (against: boolean): ExactEntrant[] =>
    plan.entrants
      .filter((entrant) => entrant.against === against)
      .map((entrant) => {
        const { label, build, strategy, members } = entrant;
        return {
          label,
          build,
          strategy,
          members,
          ...meanOdds(
            views.flatMap((view) => (view.entrant === entrant ? view.bySeat : [])),
            plan,
          ),
        };
      });
  const { ruleChanges, description, seats } = plan;
  return {
    game: plan.game,
    mode: plan.mode,
    seats,
    matchups: matchups.map((sides) => exactMatchup(sides, plan)),
    entrants: standings(false),
    against: standings(true),
    ...strategiesOver(views.flatMap(({ entrant, bySeat }) => (entrant.against ? [] : bySeat))),
    charts: chartsOf(matchups[0]),
    ...counts,
    ignoredStepLimit: mode.stepLimit ?? null,
    ruleChanges,
    shownNames: shownNamesOf(plan),
    description,
  };
}

/** The earlier entrant comes first. */
function matchupsOf({ entrants, seats }: Plan): Entrant[][] {
  if (seats === 1) return entrants.map((entrant) => [entrant]);
  const opponents = entrants.filter(({ against }) => against);
  return entrants
    .filter(({ against }) => !against)
    .flatMap((a, place) => (opponents.length > 0 ? opponents : entrants.slice(place + 1)).map((b) => [a, b]));
}

function mean<T>(items: readonly T[], of: (item: T) => number): number {
  return items.reduce((sum, item) => sum + of(item), 0) / items.length;
}

function meanOdds(answers: readonly SideAnswers[], { seats }: Plan): ScoredOdds {
  const ends = (['win', 'draw', 'loss'] as const).map((end) => mean(answers, ({ odds }) => odds[end]));
  // Where play can go round in circles, the solver stops just short of all of it. An ending that cannot happen is 0.
  const [win, draw, loss] = ends.map((chance) => chance / sumOf(ends));
  return { win, draw, loss, score: win + draw / seats };
}

function exactMatchup([a, b]: readonly (View | undefined)[], plan: Plan): ExactMatchup {
  const { entrant, bySeat } = a as View;
  const givenAway = (view: View | undefined): Record<string, number> =>
    Object.fromEntries(strategiesOver(view?.bySeat ?? []).strategies.map((each) => [each.strategy, each.givesAway]));
  return {
    a: entrant.label,
    b: b?.entrant.label ?? null,
    ...meanOdds(bySeat, plan),
    bySeat: bySeat.map((answers) => ({ seat: answers.seat, ...meanOdds([answers], plan) })),
    positions: bySeat[0].positions,
    givesAway: { a: givenAway(a), b: givenAway(b) },
  };
}

/** A score is worked out to within this, and what is left over is not a chance. */
const SOLVED_TO = 1e-9;

function settled<T extends Showing>(showing: T): T {
  const { score, givesAway } = showing;
  return {
    ...showing,
    score: score > 1 - SOLVED_TO ? 1 : score,
    givesAway: Math.abs(givesAway) < SOLVED_TO ? 0 : givesAway,
  };
}

function strategiesOver(answers: readonly SideAnswers[]): Pick<ExactOdds, 'strategies' | 'passedOver'> {
  const strategies: (Showing & { strategy: string })[] = [];
  const passedOver: { strategy: string; reason: string }[] = [];
  for (const strategy of Object.keys(answers[0]?.showings ?? {})) {
    const showings = answers.map((each) => each.showings[strategy]);
    const reason = showings.find((showing) => typeof showing === 'string');
    const meanOf = (figure: keyof Showing): number => mean(showings as Showing[], (showing) => showing[figure]);
    if (reason === undefined)
      strategies.push({ strategy, ...settled({ score: meanOf('score'), givesAway: meanOf('givesAway') }) });
    else passedOver.push({ strategy, reason });
  }
  return { strategies: strategies.sort((one, other) => one.givesAway - other.givesAway), passedOver };
}

function chartsOf(sides: readonly View[]): EntrantChart[] {
  return sides.flatMap(({ entrant, bySeat: [{ chart, seat }] }, place) => {
    const opponent = sides[1 - place]?.entrant.label ?? null;
    return chart === undefined ? [] : [{ entrant: entrant.label, opponent, seat, ...settled(chart) }];
  });
}
