import type { Mode } from '../../../api/definition.js';
import { type Competitor, competitors } from '../builds.js';
import type { Rules } from '../rules.js';
import { TourGame } from './tour.js';
import { COMPANY_SIZE, type Tour, type TourAction } from './tour-state.js';

export const tour: Mode<Rules, Competitor, Tour, TourAction> = {
  description: 'Six bakers tour six shows, with scenes and growth between; whoever wins most is champion.',
  caveat: "So are the champion, the scenes' tests and limits, and what kayfabe gives.",
  noun: ['tour', 'tours'],
  seats: COMPANY_SIZE,
  builds: competitors,
  defaultGames: 10_000,
  create: (rules) => new TourGame(rules),
};
