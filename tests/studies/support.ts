import { stripVTControlCharacters } from 'node:util';
import { holdInThread } from '../../sim/plugins/load.js';
import { Session } from '../../sim/studies/session.js';
import { compilePlan } from '../../workers/compiled-plan.js';
import { playBatch } from '../../workers/play-batch.js';

/** Stands in for a pool, and plays in this thread. Each play cuts its batches at other places. */
export function inThread() {
  let plays = 0;
  return {
    workers: 1,
    plays: () => plays,
    async *play(plan, { from, to, signal }) {
      const size = 300 + 77 * (plays++ % 5);
      const compiled = await compilePlan(plan);
      for (let first = from; first < to && !signal?.aborted; first += size) {
        yield playBatch(compiled, first, Math.min(size, to - first));
      }
    },
  } as never;
}

/** A study's result, with nothing stored. The seed defaults to 1. */
export async function study(kind, request, options = {}, pool = inThread()) {
  const { perform } = await kind.prepare({ seed: 1, ...request }, options);
  return perform(new Session(pool));
}

export const printed = (kind, result) => stripVTControlCharacters(kind.print({ ...result, noun: ['game', 'games'] }));

export const refusal = (kind, request, options = {}) => kind.prepare({ seed: 1, ...request }, options);

/**
 * Three players each roll d6 + might × `perMight` + luck × `perLuck`, and seat 0 adds `headStart`. The highest share
 * the win. `unused` is never read.
 */
export const highRoll = (parts = {}) =>
  holdInThread({
    seats: 3,
    rules: { points: 2, perMight: 1, perLuck: 0, headStart: 0, swap: false, unused: 5 },
    builds: ({ points }) => ({ stats: { might: [0, 4], luck: [0, 4] }, points }),
    start: (players) => ({ players, totals: [] }),
    step(state, table, { perMight, perLuck, headStart, swap }) {
      const [might, luck] = swap ? [perLuck, perMight] : [perMight, perLuck];
      state.totals = state.players.map(
        (player, seat) => table.roll(6) + might * player.might + luck * player.luck + (seat === 0 ? headStart : 0),
      );
      const top = [0, 1, 2].filter((seat) => state.totals[seat] === Math.max(...state.totals));
      return { top, drawn: top.length > 1 };
    },
    seatMeasures: { total: (state, seat) => state.totals[seat] },
    ...parts,
  });

/** The exact scores of three players with these bonuses. */
export function highRollOdds(bonuses) {
  const scores = [0, 0, 0];
  for (let rolls = 0; rolls < 216; rolls++) {
    const totals = bonuses.map((bonus, seat) => bonus + (Math.floor(rolls / 6 ** seat) % 6));
    const top = [0, 1, 2].filter((seat) => totals[seat] === Math.max(...totals));
    for (const seat of top) scores[seat] += 1 / top.length / 216;
  }
  return scores;
}

export const covers = ({ low, high }, exact) => low <= exact && exact <= high;
export const shareOf = (outcomes) => outcomes.filter(Boolean).length / outcomes.length;
