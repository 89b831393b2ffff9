/** More gains nothing, and scatters the rows being written over more memory. */
const GAMES_IN_A_ROW = 16;

/**
 * A batch's rows, ordered so that a lineup which comes round every `period` games is played several times running.
 * The processor then predicts its choices better, which saves up to a tenth. Order never affects results.
 */
export function playingOrder(count: number, period: number): Int32Array {
  const order = new Int32Array(count);
  let turn = 0;
  for (let start = 0; start < count; start += GAMES_IN_A_ROW * period) {
    const end = Math.min(count, start + GAMES_IN_A_ROW * period);
    for (let first = start; first < Math.min(end, start + period); first++) {
      for (let row = first; row < end; row += period) order[turn++] = row;
    }
  }
  return order;
}
