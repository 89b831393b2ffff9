// A worker thread's part in learning a game.
import type { AnyStrategy } from '../sim/api/contract.js';
import { InputError, messageOf } from '../sim/base/errors.js';
import { RestrictedPlay } from '../sim/engine/restricted-play.js';
import { Arena, AT_RANDOM, innerModesOf, type Venue } from '../sim/learner/arena.js';
import { type Course, SPARRING_WHEN_AHEAD } from '../sim/learner/course.js';
import { type LearnedFile, networkOf } from '../sim/learner/file.js';
import { habitsOf } from '../sim/learner/habits.js';
import type { KernelMemory } from '../sim/learner/kernel.js';
import { strategyOf, Weigher } from '../sim/learner/player.js';
import { Practice } from '../sim/learner/practice.js';
import { Rounds } from '../sim/learner/rounds.js';
import { type Brief, planCourse, viewing } from '../sim/learner/scouting.js';
import { type Rule, scoresUnder } from '../sim/learner/simple-rules.js';
import { Workshop } from '../sim/learner/workshop.js';
import { baseName } from '../sim/plan/guesswork.js';
import type { Plan } from '../sim/plan/plan.js';
import { definitionOf } from '../sim/plan/registry.js';
import { scheduleOf } from '../sim/plan/schedule.js';
import { blameAmong } from '../sim/plugins/blame.js';
import { bundlesOf } from '../sim/plugins/bundles.js';
import { GAME, heartbeat, whileBare } from '../sim/plugins/heartbeat.js';
import { withoutFreezing } from '../sim/plugins/snapshot.js';
import type { Task } from './backend.js';
import { playablesOf } from './compiled-plan.js';

/** What the threads of one training share. */
export interface Shared {
  /** Tells one training from another. */
  readonly id: string;
  readonly course: Course;
  readonly memory: KernelMemory;
  readonly rounds: SharedArrayBuffer;
  readonly threads: number;
}

/** Each job, as a function of its task. */
export const JOBS = {
  scout: async ({ brief, ...task }: Field & { brief: Brief }) => {
    const plan: Plan = JSON.parse(task.plan);
    return planCourse(await venueOf(plan, task.sparring, 'guarded'), plan.rules, brief);
  },

  innerModes: async (task: Field) => innerModesOf(await venueOf(JSON.parse(task.plan), [], 'guarded')),

  /** How a network's choices differ from the usual strategy's. */
  habits: async ({ file, seed, ...task }: Field & { file: LearnedFile; seed: number; decisions: number }) => {
    const plan: Plan = JSON.parse(task.plan);
    const venue = await venueOf(plan, task.sparring, 'bare');
    return asBare(plan, () => habitsOf(venue, networkOf(file), seed, task.decisions));
  },

  /** Its scores against itself when it follows each of some rules. */
  rules: async ({
    file,
    seed,
    rules,
    games,
    ...task
  }: Field & { file: LearnedFile; seed: number; rules: Rule[]; games: number }) => {
    const plan: Plan = JSON.parse(task.plan);
    const venue = await venueOf(plan, task.sparring, 'bare');
    return asBare(plan, () => scoresUnder(venue, networkOf(file), rules, seed, games));
  },

  practise: async (task: Field & Bench & { isAhead: boolean }) => {
    const { rounds, workshop, weigher, practice, during } = await benchFor(task);
    practice.sparring = task.isAhead ? SPARRING_WHEN_AHEAD : 1;
    try {
      rounds.work({
        play: (game, lesson, usual, totals) => practice.play(game, lesson, usual, totals),
        during,
        update: (decisions, lesson) => workshop.update(weigher.kernel, decisions, lesson),
      });
    } finally {
      rounds.halt();
    }
    return true;
  },

  /** The total score of the kept weights over some games against the usual strategies. */
  tryOut: async ({ from, to, ...task }: Field & Bench & { from: number; to: number }) => {
    const { tryout, player, during } = await benchFor(task);
    return during(() => tryout.scoreOf(player, from, to));
  },
};

interface Field extends Pick<Task, 'supervision'> {
  /** As JSON. Its entrants play their usual strategies. */
  readonly plan: string;
  /** The names of the strategies that the learner may meet. */
  readonly sparring: readonly string[];
}

interface Bench {
  readonly shared: Shared;
}

export type Job = keyof typeof JOBS;
export type TaskOf<Name extends Job> = Parameters<(typeof JOBS)[Name]>[0];
export type ResultOf<Name extends Job> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type LearningTask = Field & { readonly job: Job };

/** A failure travels as data: an error thrown across threads loses its class. */
export type LearningReply<Result> =
  { readonly result: Result } | { readonly failure: string; readonly refused: boolean };

export async function learningTask(task: LearningTask): Promise<LearningReply<unknown>> {
  try {
    return { result: await JOBS[task.job](task as never) };
  } catch (error) {
    const bundles = bundlesOf(JSON.parse(task.plan));
    return {
      failure: messageOf(bundles.length > 0 ? blameAmong(bundles, error) : error),
      refused: error instanceof InputError,
    };
  }
}

async function venueOf(plan: Plan, sparring: readonly string[], guarding: 'guarded' | 'bare'): Promise<Venue> {
  const { entrants, seats, stepLimit, description } = plan;
  const standIns = sparring.map((strategy) => ({ ...entrants[0], strategy }));
  const loaded = await definitionOf(plan);
  const create = (): ReturnType<typeof playablesOf> =>
    playablesOf({ ...plan, entrants: [...entrants, ...standIns] }, loaded);
  const free = (guarding === 'bare' ? withoutFreezing(create)[0] : create())[guarding];
  const isChallenge = entrants.some(({ banned }) => banned);
  const { game, strategies } = isChallenge ? new RestrictedPlay(free) : free;
  const schedule = scheduleOf(plan);
  // A game with no builds may know its characters by their names.
  const idle = entrants.filter((entrant) => entrant.build !== '' || baseName(entrant) === undefined);
  // One that is made by `create` may turn out to look ahead, which it cannot do here.
  const able = strategies.map((strategy) => (strategy.looksAhead ? AT_RANDOM : strategy));
  return {
    game,
    seats,
    stepLimit,
    sides: entrants,
    idleNames: new Set(idle.flatMap(({ name, members }) => [name, ...members.map((member) => member.name)])),
    lineup: (number) => schedule.lineup(number),
    opponents: new Set(entrants.flatMap(({ against }, place) => (against ? place : []))),
    alike: !description.fixedSeats,
    usual: able,
    strategies: new Map(sparring.map((name, place) => [name, able[entrants.length + place]])),
    challengerIn: isChallenge
      ? (number) => schedule.lineup(number).findIndex((place) => entrants[place].banned)
      : undefined,
    onGame(number) {
      heartbeat[GAME] = number;
    },
  };
}

function asBare<T>(plan: Plan, work: () => T): T {
  const [plugin] = bundlesOf(plan);
  return plugin === undefined ? work() : whileBare(plugin, work);
}

interface OpenBench {
  readonly rounds: Rounds;
  readonly workshop: Workshop;
  readonly weigher: Weigher;
  readonly practice: Practice;
  readonly tryout: Arena;
  readonly player: AnyStrategy;
  during<T>(work: () => T): T;
}

let latest: { readonly id: string; readonly open: OpenBench } | undefined;

/** A thread keeps the bench that it was first given, so that V8's work on its reader is not lost. */
async function benchFor({ plan: json, sparring, shared }: Field & Bench): Promise<OpenBench> {
  if (latest?.id === shared.id) return latest.open;
  const { course, memory, threads } = shared;
  const plan: Plan = JSON.parse(json);
  const venue = await venueOf(plan, sparring, 'bare');
  const workshop = new Workshop(course, threads);
  const rounds = new Rounds(course, threads, shared.rounds);
  const bench = workshop.benchOf(rounds.join());
  const weigher = new Weigher(memory, course.shape, workshop.layout, bench.scratch, venue.game.hints);
  const [plugin] = bundlesOf(plan);
  const open = {
    rounds,
    workshop,
    weigher,
    practice: new Practice(venue, course, weigher, bench),
    tryout: new Arena(venue, course.seed + 1),
    player: viewing(venue, strategyOf(weigher, workshop.kept, bench.tape)),
    during: <T>(work: () => T): T => (plugin === undefined ? work() : whileBare(plugin, work)),
  };
  latest = { id: shared.id, open };
  return open;
}
