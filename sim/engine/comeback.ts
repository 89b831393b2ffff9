import type { AnyGame, Outcome, Side, Table } from '../api/contract.js';

/** The measure that a game's `comeback` adds: how the best placed of the sides that were ever behind finished. */
export const COMEBACK = { name: 'comeback', categories: ['nobody behind', 'failed', 'drawn', 'won'] } as const;
const [FAILED, DRAWN, WON] = [1, 2, 3];

/** A game whose `comeback` can be asked once, at the end. If its state does not remember, each step is watched. */
export function rememberingWhoTrailed(game: AnyGame, seats: number): AnyGame {
  const { comeback } = game;
  if (comeback === undefined || comeback.remembered) return game;
  const trailed = new Array<boolean>(seats).fill(false);
  const start = (sides: readonly Side[]): unknown => {
    trailed.fill(false);
    return game.start(sides);
  };
  const step = (state: unknown, table: Table<unknown>): Outcome | undefined => {
    const outcome = game.step(state, table);
    for (let seat = 0; seat < seats; seat++) trailed[seat] ||= comeback.behind(state, seat);
    return outcome;
  };
  return Object.create(game, {
    start: { value: start },
    step: { value: step },
    comeback: { value: { ...comeback, remembered: true, behind: (_state: unknown, seat: number) => trailed[seat] } },
  });
}

/** Reads the code of a game's `COMEBACK` category from its final state. No outcome means unfinished. */
export function comebackReader(
  { behind }: NonNullable<AnyGame['comeback']>,
  seats: number,
): (state: unknown, seat: number, outcome?: Outcome) => number {
  return (state, _seat, outcome) => {
    // Arithmetic in place of branches, which no processor could predict here.
    let code = 0;
    for (let seat = 0; seat < seats; seat++) code |= +behind(state, seat) * FAILED;
    if (outcome === undefined) return code;
    const { top } = outcome;
    let cameBack = 0;
    for (let place = 0; place < top.length; place++) cameBack |= +behind(state, top[place]);
    return code + cameBack * ((outcome.drawn ? DRAWN : WON) - FAILED);
  };
}
