import type { TitleFigures } from './title-tally.js';

/** The field, and any of its opponents that ever has the title. A GM, for one, is not in the running. */
export function contendersFor({ sides }: TitleFigures): TitleFigures['sides'] {
  return sides.filter(({ against, byRound }) => !against || byRound.some(({ count }) => count > 0));
}

/** A title that is only ever won, and never lost, has no reigns to speak of. */
export function isEverAtStake({ reigns: { survival }, start }: TitleFigures): boolean {
  return survival.length > 0 && (start !== null || survival.some(({ rate }) => rate !== 1));
}
