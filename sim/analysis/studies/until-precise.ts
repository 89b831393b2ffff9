/**
 * Plays on until the widest 95% interval is within ± `precision`. `playTo` gives that half-width once it has played so
 * many games. Looks at which the interval could hardly be narrow enough are passed over, since each empties the pool.
 */
export async function playUntilPrecise(
  looks: readonly number[],
  precision: number,
  playTo: (games: number) => Promise<number>,
): Promise<void> {
  const last = looks[looks.length - 1];
  for (let games = looks[0]; ; ) {
    const [played, halfWidth] = [games, await playTo(games)];
    if (halfWidth <= precision || played === last) return;
    games = looks.find((look) => look > played && look >= played * (halfWidth / precision) ** 2) ?? last;
  }
}
