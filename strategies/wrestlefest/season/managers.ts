import type { Game, Member, Strategy } from '../../../sim/api/contract.js';
import type { StrategyContext, StrategyDefinition } from '../../../sim/api/definition.js';
import type { Bout, Move } from '../../../sim/games/wrestlefest/bout-state.js';
import type { Royale, RoyaleAction } from '../../../sim/games/wrestlefest/royale.js';
import type { Rules } from '../../../sim/games/wrestlefest/rules.js';
import { matchGame } from '../../../sim/games/wrestlefest/season/ring.js';
import type { Season } from '../../../sim/games/wrestlefest/season/state.js';
import { matchesFor, type Title } from '../../../sim/games/wrestlefest/season/titles.js';
import { random } from '../../generic.js';

export type Manager = StrategyDefinition<Rules, Season, number>;
export type SeasonContext = StrategyContext<Rules, Season, number>;

/** How a stable's wrestlers fight. */
export interface Style {
  readonly name: string;
  readonly bout: StrategyDefinition<Rules, Bout, Move>;
  readonly royale: StrategyDefinition<Rules, Royale, RoyaleAction>;
}

/** A style's strategy for each kind of match in a season. */
export function wrestlersIn(style: Style, context: SeasonContext): Record<string, Strategy<never, unknown>> {
  const { rules, field } = context;
  const strategies = matchesFor(field.extras as readonly Title[]).map((mode) => {
    const game = matchGame(rules, mode) as Game<Member, never, never>;
    return [mode, style[mode === 'royale' ? 'royale' : 'bout'].create({ rules, field, mode, game, parameters: {} })];
  });
  return Object.fromEntries(strategies);
}

export function uniformManager(style: Style): Manager {
  return {
    description: `The manager picks evenly among his options, and his wrestlers fight as ${style.name}.`,
    create: (context) => ({ ...(random as Manager).create(context), within: wrestlersIn(style, context) }),
  };
}
