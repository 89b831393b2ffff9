import type { Plan } from '../plan/plan.js';
import { scheduleOf } from '../plan/schedule.js';
import { type Batch, seatColumn, UNFINISHED } from '../results/columns.js';
import { counted } from './format.js';
import { sliceOf } from './stopping.js';

/** How many games must all be unfinished for a plan to be given up: every seating, within these bounds. */
export const TRIAL_GAMES = { fewest: 100, most: 1000 };
/** Fewer steps than this take only seconds, so they are played out even if no game ends. */
const STEPS_WORTH_SAVING = 1e8;
/** A strategy that looks ahead may take hours over one game that cannot end. */
const SILENT_SECONDS = 5;

interface EndlessOptions {
  /** Whether to end the batches early if no game finishes. Otherwise it only warns. */
  readonly giveUp: boolean;
  onWarning?(warning: string): void;
}

export const trialGames = (plan: Plan): number =>
  Math.min(Math.max(TRIAL_GAMES.fewest, scheduleOf(plan).cycle), TRIAL_GAMES.most);

export const couldBeSlow = ({ stepLimit }: Plan, games: number): boolean => games * stepLimit > STEPS_WORTH_SAVING;

export const limitInWords = ({ stepLimit }: Plan): string =>
  `the limit of ${counted(stepLimit, ['step', 'steps'])} (--step-limit)`;

/** Says so if some games were unfinished, or too few were played. `effect` is what else follows from the first. */
export function fairnessWarnings(plan: Plan, games: number, unfinished: number, effect = ''): string[] {
  const [{ noun }, { cycle }] = [plan.description, scheduleOf(plan)];
  const passed = `${counted(unfinished, noun)} passed ${limitInWords(plan)}`;
  const tooFew = `Too few ${noun[1]} for a fair ranking: it takes ${counted(cycle, noun)} to play every seating once.`;
  return [
    ...(unfinished > 0 ? [`${passed}. Unfinished ${noun[1]} score 0 for every side${effect}.`] : []),
    ...(games > 0 && games < cycle ? [tooFew] : []),
  ];
}

/** One for each game. A game is unfinished for every seat or for none. */
const resultsOf = ({ columns }: Batch): Batch['columns'][string] => columns[seatColumn('result', 0)];

/** The number of a batch's first unfinished game. */
export function firstUnfinished(batch: Batch): number | undefined {
  const row = resultsOf(batch).indexOf(UNFINISHED);
  return row < 0 ? undefined : batch.first + row;
}

/** Whether a batch's first games are all unfinished. */
export const noneEnds = (batch: Batch, games: number): boolean =>
  resultsOf(batch)
    .subarray(0, games)
    .every((result) => result === UNFINISHED);

/**
 * Passes batches on, and warns at the first unfinished game of a long run, since each takes the whole step limit.
 * It gives up after a number of games that depends on the plan alone, and changes no row.
 */
export async function* unlessEndless(
  batches: AsyncIterable<Batch>,
  plan: Plan,
  { giveUp, onWarning }: EndlessOptions,
): AsyncGenerator<Batch> {
  const { noun } = plan.description;
  const trial = trialGames(plan);
  let watching = couldBeSlow(plan, plan.games);
  let hopeless = giveUp && watching && plan.games > trial;
  let seen = 0;
  for await (const batch of watching ? warningOfSilence(batches, plan, onWarning) : batches) {
    const game = watching ? firstUnfinished(batch) : undefined;
    if (game !== undefined) {
      watching = false;
      onWarning?.(`${noun[0]} ${game} passed ${limitInWords(plan)} unfinished; many more would make this a slow run`);
    }
    hopeless &&= noneEnds(batch, trial - seen);
    if (hopeless && seen + batch.count >= trial) {
      onWarning?.(`none of the first ${counted(trial, noun)} ended, so the run stops here; check that they can end`);
      yield sliceOf(batch, batch.first, batch.first + trial - seen);
      return;
    }
    seen += batch.count;
    yield batch;
  }
}

/** Passes batches on, and warns if the first is long in coming. */
export async function* warningOfSilence(
  batches: AsyncIterable<Batch>,
  plan: Plan,
  onWarning: EndlessOptions['onWarning'],
): AsyncGenerator<Batch> {
  const [noun] = plan.description.noun;
  const silence = `no ${noun} has ended in ${SILENT_SECONDS} s; any that cannot end will run to ${limitInWords(plan)}`;
  const timer = setTimeout(() => onWarning?.(silence), SILENT_SECONDS * 1000);
  try {
    for await (const batch of batches) {
      clearTimeout(timer);
      yield batch;
    }
  } finally {
    clearTimeout(timer);
  }
}
