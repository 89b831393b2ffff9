// `balancelab/slaughterbowl`: what a designer needs to write a strategy for the team or the GM.
import { strategyDefiner } from '../../api/index.js';
import type { Choice, Day } from './day.js';
import type { Rules } from './rules.js';

export { BLACK, EMPTY, RED, WHITE, YELLOW } from './colours.js';
export type { Choice, Day, GmMove, GmQuestion, Penalty, Reinforcement, Roll, TeamQuestion, Verb } from './day.js';
export { GM, KEEP, pointsFor, shotStrength, strengthOf, TEAM, yellowsInPlay } from './day.js';
export { ARM, BODY, BRAIN, DEFENCE, diceFor, LEG, OFFENCE, type Player, SMILE, uninjured } from './players.js';
export type { Rules } from './rules.js';
export { diceOn, groupAt, neighboursIn, runsThrough, type Shape, shapesAt, sumOf, type Tray } from './tray.js';

export const defineGameDayStrategy = strategyDefiner<Day, Choice, Rules>('slaughterbowl', ['gameday']);
