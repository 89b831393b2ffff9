import type { GameDefinition } from '../engine/definition.js';

/** The one place that knows which games exist. Each is loaded only when it is asked for; the first is the default. */
export const BUILT_IN_GAMES = new Map<string, () => Promise<{ default: GameDefinition }>>([
  ['wrestlefest', () => import('../../strategies/wrestlefest/index.js')],
  ['slaughterbowl', () => import('../../strategies/slaughterbowl/index.js')],
  ['bakehouse', () => import('../../strategies/bakehouse/index.js')],
]);
