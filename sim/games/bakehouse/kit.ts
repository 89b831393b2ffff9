// `balancelab/bakehouse`: what a designer needs to write a strategy for this game.
import { strategyDefiner } from '../../api/index.js';
import type { Rules } from './rules.js';
import { showModes } from './show.js';
import type { Action, Show } from './show-state.js';

export { bandOf, canSign, pointsFor, pointsForSuccess, skillBonus } from './checks.js';
export { pointsOf } from './judging.js';
export { isAttacking } from './picks.js';
export type { Rules } from './rules.js';
export { type Rulebook, rulebookOf } from './rules.js';
export type { Action, Aim, Answers, Baker, Fight, Flourish, Question, Show, Team, Verb } from './show-state.js';
export { NOBODY } from './show-state.js';
export { highest, SKILLS, type Skill } from './skills.js';

export const defineShowStrategy = strategyDefiner<Show, Action, Rules>('bakehouse', Object.keys(showModes));
