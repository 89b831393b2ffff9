// `balancelab/wrestlefest`: what a designer needs to write a strategy for this game.
import { strategyDefiner } from '../../api/index.js';
import { type Bout, FORMATS, type Move } from './bout-state.js';
import type { Royale, RoyaleAction } from './royale.js';
import type { Rules } from './rules.js';
import type { Season } from './season/state.js';

export { type Bout, type BoutKind, type Grappler, hitsTaken, type Move } from './bout-state.js';
export type { Aim, Brawler, Royale, RoyaleAction, RoyaleMove } from './royale.js';
export type { Attack, Fighter, Rules, Wrestler } from './rules.js';
export type { Decision, Season, Stable } from './season/state.js';
export { type Cell, type Finisher, Tables } from './tables.js';

export const defineBoutStrategy = strategyDefiner<Bout, Move, Rules>('wrestlefest', Object.keys(FORMATS));
export const defineRoyaleStrategy = strategyDefiner<Royale, RoyaleAction, Rules>('wrestlefest', ['royale']);
/** A manager. Give `create` a `within` that names who wrestles each kind of match. */
export const defineSeasonStrategy = strategyDefiner<Season, number, Rules>('wrestlefest', ['season']);
