// One game of a run's rules, with a person in a seat. A line-up and a list of choices are its whole state.
import { createHash } from 'node:crypto';
// The minified entry cannot be linked into a chunk that the server and its tasks share.
import { LRUCache } from 'lru-cache/raw';
import { playableOf } from '../../../workers/compiled-plan.js';
import type { Outcome, Seat } from '../../api/contract.js';
import { InputError, messageOf } from '../../base/errors.js';
import { withCommas } from '../../base/numbers.js';
import { lookingAhead, type Playable } from '../../engine/look-ahead.js';
import { Person, type Position, type Progress } from '../../engine/person.js';
import { SeededTable } from '../../engine/seeded-table.js';
import type { Plan } from '../../plan/plan.js';
import { definitionOf } from '../../plan/registry.js';
import type { RESULTS } from '../../results/columns.js';
import { PerfectPlay } from '../../solver/perfect-play.js';
import { versionChanges } from '../code-changes.js';
import { type LineUp, PLAY_LIMITS } from './line-up.js';
import { type Preparation, type Prepared, readPrepared } from './preparation.js';
import { remembering } from './thinking.js';

export interface PlayedGame extends Position {
  /** The choices that fitted, which are all of them unless there is a `misfit`. */
  readonly choices: readonly number[];
  readonly misfit: string | null;
  /** By seat, once the game is over. */
  readonly results: readonly (typeof RESULTS)[number][] | null;
  /** If the game broke off with an error. Its words may tell secrets, so in a game with any they must be asked for. */
  readonly failure: { readonly message: string | null } | null;
  /** The versions raised since the run was made, each as a clause. */
  readonly changes: readonly string[];
}

export interface Play {
  /** There is none while another seat's strategy is not ready. */
  readonly played: PlayedGame | null;
  /** The work that those strategies wait for, or else that the hints wait for. */
  readonly awaits: Preparation | null;
}

export interface PlayOptions {
  /** The folder that holds runs, and the caches beside them. */
  readonly data: string;
  readonly showFailure?: boolean | undefined;
}

type Ready = Prepared & { readonly playable: Playable };

/** Strategies may take long to set up, and the next move is likely to need the same ones. */
const lately = new LRUCache<string, Ready>({ max: 4 });

const digestOf = (parts: unknown): string => createHash('sha1').update(JSON.stringify(parts)).digest('base64');

async function readyFor(run: Plan, lineUp: LineUp, data: string): Promise<Ready | Preparation> {
  const key = digestOf([data, run, { ...lineUp, seed: 0, game: 0 }]);
  const prepared = lately.get(key) ?? (await readPrepared(run, lineUp, data));
  if (typeof prepared === 'string') return prepared;
  if (!lately.has(key))
    lately.set(key, { ...prepared, playable: playableOf(prepared.plan, await definitionOf(prepared.plan)) });
  return lately.get(key) as Ready;
}

export async function playByHand(
  run: Plan,
  lineUp: LineUp,
  choices: readonly number[],
  options: PlayOptions,
): Promise<Play> {
  const ready = await readyFor(run, lineUp, options.data);
  if (typeof ready === 'string') {
    if (lineUp.hint === null) return { played: null, awaits: ready };
    const unaided = await playByHand(run, { ...lineUp, hint: null }, choices, options);
    return { played: unaided.played, awaits: unaided.awaits ?? ready };
  }
  const { taken, outcome, failure, ...position } = progressOf(run, ready, lineUp, choices);
  const isOver = position.question === null && failure === undefined;
  const mayTell = options.showFailure || !ready.plan.description.secrets;
  if (position.question !== null && taken === PLAY_LIMITS.choices)
    throw new InputError(`a game played here can have at most ${withCommas(PLAY_LIMITS.choices)} choices`);
  const played = {
    ...position,
    choices: choices.slice(0, taken),
    misfit: taken === choices.length || failure !== undefined ? null : misfitOf(position, taken, choices),
    results: isOver ? lineUp.sides.map((_, seat) => resultOf(outcome, seat)) : null,
    failure: failure === undefined ? null : { message: mayTell ? messageOf(failure.error) : null },
    changes: versionChanges(run, { ...run, versions: { ...ready.plan.versions, strategies: {} } }),
  };
  return { played, awaits: null };
}

function progressOf(
  run: Plan,
  { plan, playable, policies }: Ready,
  lineUp: LineUp,
  choices: readonly number[],
): Progress {
  const { seed, game: number, seat, sides, hint } = lineUp;
  const person = new Person(seat, choices);
  const setting = digestOf([run, { ...lineUp, hint: null }]);
  const history = (): string => digestOf([setting, choices.slice(0, person.taken)]);
  const seated = sides.map((place, at) => {
    const strategy = playable.strategies[place];
    if (at !== seat) return remembering(strategy, history);
    return person.strategy(hint === null ? undefined : remembering(strategy, () => `${history()} ${hint}`));
  });
  const perfect = new PerfectPlay(playable.game, policies);
  const { game, strategies } = lookingAhead({ game: playable.game, strategies: seated }, plan.stepLimit, perfect);
  const entrants = sides.map((place) => plan.entrants[place]);
  const state = game.start(entrants);
  const table = new SeededTable(seed, plan.seats, plan.stepLimit);
  table.begin(number, state, strategies);
  return person.play({ game, state, table, names: entrants.map(({ name }) => name), stepLimit: plan.stepLimit });
}

function misfitOf({ question }: Position, taken: number, choices: readonly number[]): string {
  const cause =
    question === null
      ? `the game is over after ${withCommas(taken)} of them`
      : `choice ${withCommas(taken + 1)} takes option ${withCommas(choices[taken] + 1)}, of only ${question.options.length}`;
  return `The choices in this address do not all fit: ${cause}. The game is shown as far as they do.`;
}

function resultOf(outcome: Outcome | undefined, seat: Seat): (typeof RESULTS)[number] {
  if (outcome === undefined) return 'unfinished';
  if (!outcome.top.includes(seat)) return 'loss';
  return outcome.drawn ? 'draw' : 'win';
}
