import { type Batch, seatColumn, UNFINISHED } from '../plan/columns.js';
import type { Plan } from '../plan/plan.js';
import { scheduleOf } from '../plan/schedule.js';
import { counted } from './format.js';

/** How many games must all be unfinished for a run to be given up: every seating, within these bounds. */
const TRIAL_GAMES = { fewest: 100, most: 1000 };
/** A run of fewer steps than this takes only seconds, so it is played out even if no game ends. */
const STEPS_WORTH_SAVING = 1e8;
/** A strategy that looks ahead may take hours over one game that cannot end. */
const SILENT_SECONDS = 5;

export interface EndlessOptions {
  /** Whether to end the batches early if no game finishes. Otherwise it only warns. */
  readonly giveUp: boolean;
  onWarning?(warning: string): void;
}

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
  const limit = `the limit of ${counted(plan.stepLimit, ['step', 'steps'])} (--step-limit)`;
  const trial = Math.min(Math.max(TRIAL_GAMES.fewest, scheduleOf(plan).cycle), TRIAL_GAMES.most);
  let watching = plan.games * plan.stepLimit > STEPS_WORTH_SAVING;
  let hopeless = giveUp && watching && plan.games > trial;
  let seen = 0;
  const silence = `no ${noun[0]} has ended in ${SILENT_SECONDS} s; any that cannot end will run to ${limit}`;
  for await (const batch of watching ? warningOfSilence(batches, () => onWarning?.(silence)) : batches) {
    const results = batch.columns[seatColumn('result', 0)];
    const row = watching ? results.indexOf(UNFINISHED) : -1;
    if (row >= 0) {
      watching = false;
      onWarning?.(`${noun[0]} ${batch.first + row} passed ${limit} unfinished; many more would make this a slow run`);
    }
    hopeless &&= results.subarray(0, trial - seen).every((result) => result === UNFINISHED);
    if (hopeless && seen + batch.count >= trial) {
      onWarning?.(`none of the first ${counted(trial, noun)} ended, so the run stops here; check that they can end`);
      yield firstRows(batch, trial - seen);
      return;
    }
    seen += batch.count;
    yield batch;
  }
}

async function* warningOfSilence(batches: AsyncIterable<Batch>, warn: () => void): AsyncGenerator<Batch> {
  const timer = setTimeout(warn, SILENT_SECONDS * 1000);
  try {
    for await (const batch of batches) {
      clearTimeout(timer);
      yield batch;
    }
  } finally {
    clearTimeout(timer);
  }
}

function firstRows({ first, columns }: Batch, count: number): Batch {
  const kept = Object.entries(columns).map(([name, column]) => [name, column.subarray(0, count)]);
  return { first, count, columns: Object.fromEntries(kept) };
}
