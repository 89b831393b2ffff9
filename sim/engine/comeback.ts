import type { AnyGame, Comeback, Outcome, Side } from '../api/contract.js';
import type { HotCode } from './hot-code.js';
import { changedGame } from './play.js';

/** The measure that a game's `comeback` adds: how the best placed of the sides that were ever behind finished. */
export const COMEBACK = { name: 'comeback', categories: ['nobody behind', 'failed', 'drawn', 'won'] } as const;
const [FAILED, DRAWN, WON] = [1, 2, 3];

/** A game whose `comeback` can be asked once, at the end. If its state does not remember, each step is watched. */
export function rememberingWhoTrailed(game: AnyGame, seats: number, hot: HotCode): AnyGame {
  const { comeback } = game;
  if (comeback === undefined || comeback.remembered) return game;
  const trailed = new Uint8Array(seats);
  const start = (sides: readonly Side[]): unknown => {
    for (let seat = 0; seat < seats; seat++) trailed[seat] = 0;
    return game.start(sides);
  };
  const behind = (_state: unknown, seat: number): boolean => trailed[seat] === 1;
  const step = hot.of(watchingWhoTrails)(game, comeback, trailed, seats);
  return changedGame(game, { start, step, comeback: { ...comeback, remembered: true, behind } });
}

function watchingWhoTrails(
  game: AnyGame,
  comeback: Comeback<unknown>,
  trailed: Uint8Array,
  seats: number,
): AnyGame['step'] {
  return (state, table) => {
    const outcome = game.step(state, table);
    for (let seat = 0; seat < seats; seat++) if (trailed[seat] === 0 && comeback.behind(state, seat)) trailed[seat] = 1;
    return outcome;
  };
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
