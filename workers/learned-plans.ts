// Gives a plan the networks that its `learned` entrants need: from a cache on disk, or by training them.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { wholeRules } from '../sim/base/card-lists.js';
import { InputError, orNothing } from '../sim/base/errors.js';
import { pick } from '../sim/base/key-paths.js';
import { writeWhole } from '../sim/files/writing.js';
import { checkedFile, digestOf, fileOf, type LearnedFile, networkOf } from '../sim/learner/file.js';
import type { Brief } from '../sim/learner/scouting.js';
import { codeOf } from '../sim/plan/learned.js';
import { planIn } from '../sim/plan/make-plan.js';
import type { Plan } from '../sim/plan/plan.js';
import { identityOf, Recaster } from '../sim/plan/recasting.js';
import { definitionOf, effortsToLearn, findMode, findStrategy, type LoadedGame } from '../sim/plan/registry.js';
import { LEARNED, learnedName } from '../strategies/generic.js';
import { builtCode } from './built-code.js';
import { inWorker, type Learned, type LearningOptions, type LearningPool, learn } from './learning.js';

const CACHE_FOLDER = 'learned-cache';

/** `learned` always trains on the same dice, so that shards and other machines come to the same player. */
export const USUAL_SEED = 1;

/** Adapting to an edit takes less practice than learning from nothing. */
const EFFORT_TO_ADAPT = 0.4;

export interface LearnedOptions extends LearningOptions {
  /** The folder that holds runs, and the cache beside them. With none, nothing is read or written. */
  readonly data?: string | undefined;
}

/** A plan's field, as a learner meets it. */
export class Subject {
  readonly recaster: Recaster;
  readonly practice: Plan;

  constructor(
    readonly game: LoadedGame,
    readonly plan: Plan,
    /** Strategies to practise against, ahead of the game's own. */
    readonly first: readonly string[] = [],
  ) {
    this.recaster = new Recaster(game, plan, first);
    this.practice = this.recaster.forPractice();
  }

  /** All that a training depends on. Rolled names, and the order of the strategies given, are no part of it. */
  get digest(): string {
    const { game, mode, seats, stepLimit, rules, extras, entrants, versions } = this.practice;
    const files = entrants.flatMap(
      ({ strategy }) => versions.plugins?.find(({ file }) => strategy.startsWith(file)) ?? [],
    );
    const field = entrants.map((entrant) => [identityOf(entrant), entrant.strategy]);
    return digestOf([codeOf(this.game), files, game, mode, seats, stepLimit, rules, extras, field, this.recaster.own]);
  }

  /** The modes that are played within this one, if it is a campaign. */
  innerModes(pool: LearningPool): Promise<string[]> {
    return inWorker(pool, 'innerModes', { plan: JSON.stringify(this.practice), sparring: [] });
  }

  /** If it is stopped, this is the best network so far. */
  async train(brief: Brief, pool: LearningPool, options: LearningOptions): Promise<Trained> {
    const { network, course, decisions, exploit } = await learn(this.practice, this.recaster.own, brief, pool, options);
    const { game, mode, rules } = this.plan;
    const { seed, unaided } = brief;
    const provenance = { game, mode, code: codeOf(this.game), rules: digestOf(rules), seed, decisions, unaided };
    const { decisionsInAGame, sparring } = course;
    return {
      file: fileOf(network, provenance),
      isWhole: decisions >= course.decisions,
      decisionsInAGame,
      sparring,
      exploit,
    };
  }
}

export interface Trained extends Pick<Learned, 'exploit'> {
  readonly file: LearnedFile;
  readonly isWhole: boolean;
  readonly decisionsInAGame: number;
  /** The strategies that it practised against. It began by imitating the first. */
  readonly sparring: readonly string[];
}

/** It is only a cache: whatever goes wrong is a miss. */
export class LearnedCache {
  private readonly file: string | undefined;

  /** `lessons` is the effort, and whatever else tells one training on a subject from another. */
  constructor(data: string | undefined, subject: Subject, lessons: unknown, earlier: readonly LearnedFile[] = []) {
    const name = digestOf([builtCode(), subject.digest, lessons, earlier.map(({ digest }) => digest)]);
    this.file = data && join(data, CACHE_FOLDER, `${name}.json`);
  }

  read(): LearnedFile[] | undefined {
    const { file } = this;
    return orNothing(
      () => file && JSON.parse(readFileSync(file, 'utf8')).map((each: unknown) => checkedFile(file, each)),
    );
  }

  write(files: readonly LearnedFile[]): void {
    const { file } = this;
    if (file === undefined) return;
    orNothing(() => {
      mkdirSync(join(file, '..'), { recursive: true });
      writeWhole(file, JSON.stringify(files));
    });
  }
}

/**
 * The plan, with a network for each `learned` that has none. With `from`, each starts from that plan's, as players do
 * after an edit. If it is stopped, it throws the signal's reason.
 */
export async function withNetworks(
  plan: Plan,
  pool: LearningPool,
  options: LearnedOptions,
  from?: Plan,
): Promise<Plan> {
  const game = await definitionOf(plan);
  const learned = { ...plan.learned };
  for (const effort of effortsToLearn(game, plan)) {
    const [name, subject] = [learnedName(effort), new Subject(game, plan)];
    const earlier = from?.learned?.[name];
    if (
      from !== undefined &&
      earlier !== undefined &&
      new Subject(await definitionOf(from), from).digest === subject.digest
    ) {
      learned[name] = earlier;
      continue;
    }
    const cache = new LearnedCache(options.data, subject, effort, earlier);
    const cached = cache.read();
    learned[name] = cached ?? (await networksFor(game, subject, effort, earlier, pool, options));
    if (cached === undefined) cache.write(learned[name]);
  }
  return { ...plan, learned };
}

async function networksFor(
  game: LoadedGame,
  subject: Subject,
  effort: number,
  earlier: readonly LearnedFile[] | undefined,
  pool: LearningPool,
  options: LearningOptions,
): Promise<LearnedFile[]> {
  const subjects: Subject[] = [];
  for (const mode of await subject.innerModes(pool)) {
    if (!Object.hasOwn(game.modes, mode))
      throw new InputError(
        `learned plays a campaign's games by learning them as modes, and ${game.title} has no mode ${mode}`,
      );
    subjects.push(new Subject(game, await planIn(game, { mode, rules: [wholeRules(subject.plan)], seed: USUAL_SEED })));
  }
  const files: LearnedFile[] = [];
  for (const each of subjects.length > 0 ? subjects : [subject]) {
    const start = earlier?.find(({ mode, inputs }) => mode === each.plan.mode && inputs.seats === each.plan.seats);
    const brief = {
      seed: USUAL_SEED,
      unaided: false,
      effort: start ? EFFORT_TO_ADAPT * effort : effort,
      earlier: start && networkOf(start),
    };
    files.push((await each.train(brief, pool, options)).file);
    options.signal?.throwIfAborted();
  }
  return files;
}

export interface AdaptedPlayers {
  /** The plan's, with these added. */
  readonly learned: Plan['learned'];
  /** For each ban, the name of the strategy that has adapted to it. */
  readonly players: readonly string[];
}

/** Only one side learns, against players who stay as they are. */
const EFFORT_UNDER_A_BAN = 0.2;

/** For a plan that `canAdapt`: its `learned`, trained on under each ban against rivals who are under none. */
export async function playersUnderBans(
  plan: Plan,
  bans: readonly (readonly string[])[],
  pool: LearningPool,
  options: LearnedOptions,
): Promise<AdaptedPlayers> {
  const game = await definitionOf(plan);
  const { strategy } = plan.entrants[0];
  const { effort } = findStrategy(findMode(game, plan.mode), strategy).parameters;
  const [earlier] = plan.learned?.[learnedName(effort)] ?? [];
  const subject = new Subject(game, plan);
  const isOpposed = plan.entrants.some(({ against }) => against);
  const contest = subject.recaster.against([strategy], isOpposed ? undefined : strategy);
  const learned = { ...plan.learned };
  const players = bans.map((_, place) => `${LEARNED} without ${place}`);
  for (const [place, banned] of bans.entries()) {
    const entrants = contest.entrants.map((entrant) => (entrant.against ? entrant : { ...entrant, banned }));
    const cache = new LearnedCache(options.data, subject, [effort, banned], [earlier]);
    let files = cache.read();
    if (files === undefined) {
      const brief = {
        seed: USUAL_SEED,
        unaided: true,
        effort: EFFORT_UNDER_A_BAN * effort,
        earlier: networkOf(earlier),
      };
      const trained = await learn({ ...contest, entrants, learned: plan.learned }, [], brief, pool, options).catch(
        (error: unknown) => {
          // A ban may leave nothing to choose, and so nothing to learn.
          if (!(error instanceof InputError)) throw error;
        },
      );
      options.signal?.throwIfAborted();
      const provenance = pick(earlier, 'game', 'mode', 'code', 'rules', 'seed', 'unaided');
      files = [trained ? fileOf(trained.network, { ...provenance, decisions: trained.decisions }) : earlier];
      cache.write(files);
    }
    learned[players[place]] = files;
  }
  return { learned, players };
}
