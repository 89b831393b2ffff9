import type { Dice } from '../../../api/contract.js';

export const NONE = -1;

/** The place of the lowest value among the eligible, with ties drawn at random; `NONE` if nobody is eligible. */
export function drawLowest(dice: Dice, values: readonly number[], eligible: (place: number) => boolean): number {
  const tied: number[] = [];
  let count = 0;
  for (let place = 0; place < values.length; place++) {
    if (!eligible(place) || (count > 0 && values[place] > values[tied[0]])) continue;
    if (count > 0 && values[place] < values[tied[0]]) count = 0;
    tied[count++] = place;
  }
  return count === 0 ? NONE : tied[count === 1 ? 0 : dice.roll(count) - 1];
}
