import { learnAhead } from '../../workers/learn-ahead.js';
import { type Pool, withSolvingPool } from '../../workers/pool.js';
import { type SolveAllOptions, type SolveJob, solveAll, takeCached } from '../../workers/solve-all.js';
import type { AnyGame } from '../api/contract.js';
import type { AnyMode } from '../api/definition.js';
import { InputError, orRefusal, RunError } from '../base/errors.js';
import { makePlan } from '../plan/make-plan.js';
import type { Entrant, Plan, PlayRequest } from '../plan/plan.js';
import { ableStrategies, gameOf, OPTIMAL, playsPerfectly, roleOf } from '../plan/registry.js';
import { scheduleOf } from '../plan/schedule.js';
import { sightOf } from '../plan/sight.js';
import { mayMeet } from '../plan/unique-traits.js';
import { shownNamesOf } from '../reports/shown-names.js';
import type { Answers, Questions, Showing } from '../solver/answers.js';
import type { Odds, SolverPlayer } from '../solver/solution.js';
import {
  asSolvable,
  checkSeats,
  SECRETS,
  type Seating,
  seatingOf,
  unsolvable,
  whyUnsolvable,
} from '../solver/solvable.js';
import { sumOf } from '../stats/linear.js';
import type { EntrantChart, ExactEntrant, ExactMatchup, ExactOdds, PlayedOdds, ScoredOdds } from './exact-odds.js';

/** One solution to be found, and all that is asked of it. */
interface Item {
  readonly seating: Seating<Entrant>;
  readonly questions: Questions & { readonly contests: SolverPlayer[][] };
  answers?: Answers;
}

/** What the solver says of one side of a lineup. */
interface SideAnswers {
  readonly seat: number;
  readonly positions: number;
  readonly odds: Odds;
  readonly perfect: Odds | undefined;
  readonly showings: Readonly<Record<string, Showing | string>>;
  readonly chart: Answers['charts'][number];
}

/** Gathers lineups into as few solutions as can be: those with the same builds share one, whatever their strategies. */
class SolveJobs {
  /** The plan, with a stand-in entrant for each further strategy that is to be measured against perfect play. */
  readonly plan: Plan;
  private readonly bySeating = new Map<string, Item>();
  private readonly strategies: string[][];

  constructor(
    plan: Plan,
    private readonly mode: AnyMode,
    private readonly game: AnyGame,
  ) {
    const { entrants, description, seats } = plan;
    const roles = description.fixedSeats ? [false, true] : [false];
    const players = roles.map((against) => {
      const own = entrants.filter((entrant) => !description.fixedSeats || entrant.against === against);
      const able = description.secrets
        ? []
        : Object.entries(ableStrategies(roleOf(mode, against), game)).flatMap(([name, { isLearned }]) =>
            isLearned ? [] : name,
          );
      const names = new Set([...own.map(({ strategy }) => strategy), ...able]);
      return [...names].map((strategy) => ({ ...own[0], strategy })).filter((each) => !playsPerfectly(mode, each));
    });
    this.plan = { ...plan, entrants: [...entrants, ...players.flat()] };
    this.strategies = Array.from({ length: seats }, (_, seat) =>
      (players[seat] ?? players[0]).map(({ strategy }) => strategy),
    );
  }

  get items(): Item[] {
    return [...this.bySeating.values()];
  }

  /** Notes a lineup, and gives the way to read a seat's answers once they are in. The first lineup is charted. */
  add(lineup: readonly Entrant[]): (seat: number) => SideAnswers {
    const seating = seatingOf(this.game, lineup);
    const item = this.bySeating.get(seating.id) ?? {
      seating,
      questions: { strategies: this.strategies, contests: [], charted: this.bySeating.size === 0 },
    };
    this.bySeating.set(seating.id, item);
    const { contests } = item.questions;
    const players = seating.sides.map((side) => (playsPerfectly(this.mode, side) ? null : side.strategy));
    const known = contests.findIndex((contest) => contest.every((player, seat) => player === players[seat]));
    const contest = known >= 0 ? known : contests.push(players) - 1;

    return (seat) => {
      const { positions, odds, perfect, showings, charts } = item.answers as Answers;
      const solvedSeat = seating.swapped ? 1 - seat : seat;
      const own = ({ win, draw, loss }: Odds): Odds =>
        solvedSeat === 0 ? { win, draw, loss } : { win: loss, draw, loss: win };
      return {
        seat,
        positions,
        odds: own(odds[contest]),
        perfect: perfect && own(perfect),
        showings: showings[solvedSeat],
        chart: charts[solvedSeat],
      };
    };
  }
}

/** Exact odds for what a request would play. Sides that are given no strategy play perfectly. */
export function solve(
  request: PlayRequest,
  options: SolveAllOptions & { workers?: number | undefined } = {},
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
    const { game } = await gameOf(plan);
    if (whyUnsolvable(game) !== undefined) return plan;
    if (game.view === undefined) throw error;
    throw unsolvable(`${SECRETS}; for the exact odds of given strategies, give each side one, as with --strategy`);
  });
}

/** One side of a matchup, with its answers in each seat that it takes. */
interface View {
  readonly entrant: Entrant;
  readonly bySeat: readonly SideAnswers[];
}

/** Exact odds for any plan, such as a stored run's, with the strategies that it has. */
export async function solvePlan(given: Plan, pool: Pool, options: SolveAllOptions = {}): Promise<ExactOdds> {
  const { mode, game } = await gameOf(given);
  checkSeats(given.seats);
  const plan = whyUnsolvable(game) === undefined ? await learnAhead(given, pool, options) : given;
  const solving = solvingOf(plan, mode, game);
  await solveAll(solving.plan, solving.jobs, pool, options);
  return solving.odds();
}

/** The same, if the cache has all of it. Nothing is solved. */
export async function cachedOdds(plan: Plan, data: string): Promise<ExactOdds | null> {
  const { mode, game } = await gameOf(plan);
  const solving = solvingOf(plan, mode, game);
  return takeCached(solving.plan, solving.jobs, data) ? solving.odds() : null;
}

interface Solving {
  /** What the jobs' lineups are of. */
  readonly plan: Plan;
  readonly jobs: readonly SolveJob<Answers>[];
  /** For when the jobs have been done. */
  odds(): ExactOdds;
}

function solvingOf(plan: Plan, mode: AnyMode, game: AnyGame): Solving {
  const wanted = new SolveJobs(plan, mode, game);
  const asked = matchupsOf(plan).map((sides) => {
    const lineups = plan.description.fixedSeats || plan.seats === 1 ? [sides] : [sides, sides.toReversed()];
    return { sides, readers: lineups.map((lineup) => ({ lineup, read: wanted.add(lineup) })) };
  });

  const counts = { solved: 0, cached: 0 };
  const jobs = wanted.items.map((item) => ({
    ...item,
    take(answers: Answers, cached: boolean): void {
      item.answers = answers;
      counts[cached ? 'cached' : 'solved']++;
    },
  }));
  const odds = (): ExactOdds => {
    if (counts.solved + counts.cached < jobs.length) throw new RunError('solving was interrupted');

    const matchups = asked.map(({ sides, readers }) =>
      sides.map(
        (entrant): View => ({ entrant, bySeat: readers.map(({ lineup, read }) => read(lineup.indexOf(entrant))) }),
      ),
    );
    return oddsOf(plan, mode, game, matchups, counts);
  };
  return { plan: wanted.plan, jobs, odds };
}

function oddsOf(
  plan: Plan,
  mode: AnyMode,
  game: AnyGame,
  matchups: readonly View[][],
  counts: Pick<ExactOdds, 'solved' | 'cached'>,
): ExactOdds {
  const views = matchups.flat();
  const standings = (against: boolean): ExactEntrant[] =>
    plan.entrants
      .filter((entrant) => entrant.against === against && views.some((view) => view.entrant === entrant))
      .map((entrant) => {
        const { label, build, strategy, members } = entrant;
        const answers = views.flatMap((view) => (view.entrant === entrant ? view.bySeat : []));
        return { label, build, strategy, members, ...meanOdds(answers, plan) };
      });
  const { ruleChanges, seats } = plan;
  // Even where every side has a strategy, each is measured against perfect play.
  const isOwn = plan.versions.plugins?.some(({ kind }) => kind === 'game') ?? false;
  const description = game.view
    ? plan.description
    : { ...plan.description, sight: sightOf(game, seats, ['perfectly'], isOwn) };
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
export function matchupsOf({ entrants, seats, description }: Plan): Entrant[][] {
  if (seats === 1) return entrants.map((entrant) => [entrant]);
  const opponents = entrants.filter(({ against }) => against);
  return entrants
    .filter(({ against }) => !against)
    .flatMap((a, place) => (opponents.length > 0 ? opponents : entrants.slice(place + 1)).map((b) => [a, b]))
    .filter(([a, b]) => mayMeet(a, b, description.unique));
}

function mean<T>(items: readonly T[], of: (item: T) => number): number {
  return items.reduce((sum, item) => sum + of(item), 0) / items.length;
}

function meanOdds(answers: readonly SideAnswers[], plan: Plan): PlayedOdds {
  const [played, perfect] = [answers.map(({ odds }) => odds), answers.flatMap((each) => each.perfect ?? [])];
  return { ...scored(played, plan), perfect: perfect.length < answers.length ? null : scored(perfect, plan) };
}

function scored(all: readonly Odds[], { seats }: Plan): ScoredOdds {
  const ends = (['win', 'draw', 'loss'] as const).map((end) => mean(all, (odds) => odds[end]));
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

/** Why the solver would refuse a plan at sight. With `null` it may still find the game too big, once it has begun. */
export async function solveFault(plan: Plan): Promise<string | null> {
  const { game } = await gameOf(plan);
  const lineup = scheduleOf(plan).lineup(0);
  const sides = lineup.map((place) => plan.entrants[place]);
  const solvable = orRefusal(() => asSolvable(game, sides));
  return solvable instanceof InputError ? solvable.message : null;
}
