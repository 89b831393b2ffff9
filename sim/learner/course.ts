// One training from start to end: what is fixed before it starts, and how its lessons change as it goes.
// docs/learning.md has the method. A user has no settings to choose, so all of them are here.
import type { Shape } from './network.js';
import type { Parameters } from './parameters.js';
import { T } from './tune.js';

/** How a seat's lead is read, where it helps to know more than who won. */
export interface Progress {
  /** A seat measure, or none for the game's `hints.progress`. */
  readonly measure?: string;
  /** What a lead is multiplied by, to weigh about as much as a win. It is negative where less is better. */
  readonly scale: number;
}

export interface Course {
  readonly shape: Shape;
  readonly stretches: Parameters['stretches'];
  readonly parameters: number;
  readonly links: number;
  readonly seed: number;
  /** How much practice it has in all. */
  readonly decisions: number;
  /** Of one game, in the survey. */
  readonly decisionsInAGame: number;
  /** Whether the game has secrets or hidden picks, so that good play may need to be unpredictable. */
  readonly mixes: boolean;
  /** Whether two seats share one win, and each sees all that the other has done. */
  readonly opposed: boolean;
  readonly progress: Progress | undefined;
  /** The game's own strategies to practise against, the best first. It starts by imitating that one. */
  readonly sparring: readonly string[];
  /** Whether it starts from an earlier network. */
  readonly resumes: boolean;
}

export interface Lesson {
  readonly imitates: boolean;
  readonly rate: number;
  /** The reward for keeping its options open, beside an advantage of the usual size. */
  readonly entropy: number;
  /** How far an advantage rests on what then happened, and not on the critic: the λ of GAE. */
  readonly trace: number;
  readonly progressWeight: number;
  /** The share of games in which it plays every seat. */
  readonly selfPlay: number;
  readonly decisionsInARound: number;
  /** How far the kept weights move towards the latest at each update. */
  readonly averaging: number;
}

const between = (first: number, last: number, share: number): number => first + (last - first) * share;

export function lessonAt(course: Course, spent: number, updates: number): Lesson {
  const done = Math.min(1, spent / course.decisions);
  const isAided = course.sparring.length > 0;
  const decisionsInARound = Math.min(course.decisions / 200, between(T.batch0 ?? 1024, T.batch1 ?? 4096, done));
  return {
    imitates: isAided && !course.resumes && done < (T.imitate ?? 0.08),
    rate: (T.rate ?? 0.003) * Math.min(1, (updates + 1) / 50) * between(1, T.rateEnd ?? 0.05, done),
    entropy: between(T.ent0 ?? 0.1, course.mixes ? (T.entMix ?? 0.01) : (T.ent1 ?? 0), Math.min(1, done / (T.entBy ?? 0.8))),
    trace: between(T.lam0 ?? 0.6, T.lam1 ?? 0.4, done),
    progressWeight: between(T.pw0 ?? 1, T.pw1 ?? 0, Math.min(1, done / (T.pwBy ?? 0.8))),
    selfPlay: isAided ? (T.self ?? 0.3) : 1,
    decisionsInARound,
    averaging: Math.min(1, decisionsInARound / ((T.avg ?? 0.05) * (spent + 1))),
  };
}
