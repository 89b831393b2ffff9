// One training from start to end: what is fixed before it starts, and how its lessons change as it goes.
// docs/learning.md has the method. A user has no settings to choose, so all of them are here.
import type { Inputs } from './inputs.js';
import type { Shape } from './network.js';
import type { Parameters } from './parameters.js';
import { isEach, stepsOf } from './paths.js';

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
  readonly hasSecrets: boolean;
  /** Whether two seats share one win, and each sees all that the other has done. */
  readonly opposed: boolean;
  /** Whether two like sides draw their choices by chances, so that leaning on one opponent's habits can be punished. */
  readonly isExploitable: boolean;
  readonly progress: Progress | undefined;
  /** The game's own strategies to practise against, the best first. */
  readonly sparring: readonly string[];
  /** Whether it starts by imitating the first of them. */
  readonly imitates: boolean;
}

export interface Lesson {
  readonly imitates: boolean;
  readonly rate: number;
  /** The reward for keeping its options open, beside an advantage of the usual size. */
  readonly entropy: number;
  /** It ends lower where choices will be drawn by their chances, since there the spread is paid for in play. */
  readonly entropyWhenMixing: number;
  /** How far an advantage rests on what then happened, and not on the critic: the λ of GAE. */
  readonly trace: number;
  readonly progressWeight: number;
  /** The shares of games against the best of the game's strategies, any of them, and random play. The rest are its own. */
  readonly mix: Readonly<Record<'best' | 'others' | 'random', number>>;
  readonly decisionsInARound: number;
  /** How far the kept weights move towards the latest at each update. */
  readonly averaging: number;
}

/** With no more inputs than this, and no cards among them, the critic soon knows a position's worth well. */
const FEW_INPUTS = 32;

const isSmall = ({ view }: Inputs): boolean =>
  view.length <= FEW_INPUTS && !view.some(({ path }) => path[0] === 'view' && stepsOf(path).some(isEach));

export const LAYERS = { trunk: 64, head: 32 };

const USUAL_PRACTICE = { games: 140_000, fewest: 2_000_000, most: 12_000_000 };

/** In decisions: so many games' worth, and more where there is much to read. */
export function usualPractice({ view }: Inputs, decisionsInAGame: number): number {
  const { games, fewest, most } = USUAL_PRACTICE;
  const breadth = Math.max(1, view.length / FEW_INPUTS) ** 0.25;
  return Math.max(fewest, Math.min(most, games * decisionsInAGame * breadth));
}

/** Even a little effort has this many rounds. */
const FEWEST_ROUNDS = 300;
const WARMING_ROUNDS = 50;
/** In a round, so that each thread has some. */
const FEWEST_GAMES = 6;
/** In a game of this many decisions, a win says so little about any one that imitation lasts longer, and progress to the end. */
const LONG_GAME = 300;

const between = (first: number, last: number, share: number): number => first + (last - first) * Math.min(1, share);

/** The share of its sparring that an exploitable player keeps, once it has outgrown the game's strategies. */
export const SPARRING_WHEN_AHEAD = 0.1;

export function lessonAt(course: Course, spent: number, updates: number): Lesson {
  const { inputs } = course.shape;
  const done = Math.min(1, spent / course.decisions);
  const isAided = course.sparring.length > 0;
  const imitates = course.imitates && done < between(0.04, 0.25, course.decisionsInAGame / LONG_GAME);
  const small = isSmall(inputs);
  const entropy = small || course.hasSecrets ? 0.15 : 0.3;
  const progressUntil =
    course.progress?.measure === undefined ? 1 : Math.max(0.15, course.decisionsInAGame / LONG_GAME);
  const decisionsInARound = Math.min(
    course.decisions / FEWEST_ROUNDS,
    Math.max(FEWEST_GAMES * course.decisionsInAGame, between(512, 2048, done)),
  );
  // Players who only ever meet their like can settle on habits that suit nobody else.
  // With two seats, random rivals would bend the equilibrium.
  const random = inputs.seats > 2 && !imitates ? (isAided ? 0.25 : 0.4) : 0;
  return {
    imitates,
    rate: 0.005 * Math.min(1, (updates + 1) / WARMING_ROUNDS) * between(1, 0.05, done),
    entropy: between(entropy, 0.03, done),
    entropyWhenMixing: between(entropy, 0.02, done / 0.8),
    trace: course.hasSecrets ? 0.9 : small ? between(0.5, 0.3, done) : between(0.85, 0.75, done),
    progressWeight: between(1, 0, done / progressUntil),
    mix: isAided && !imitates ? { best: 0.6 - random, others: 0.1, random } : { best: 0, others: 0, random },
    decisionsInARound,
    averaging: Math.min(1, decisionsInARound / (0.17 * (spent + 1))),
  };
}
