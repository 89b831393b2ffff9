import type { AnyStrategy } from '../api/contract.js';
import type { AnyStrategyDefinition, StrategyContext } from '../api/definition.js';
import type { OwnStrategy, PreparedStrategy } from '../api/short-form.js';
import { BUILT_IN_GAMES } from '../plan/registry.js';
import { asPlugin, constant } from './blame.js';
import { code } from './checks.js';
import { guard } from './guard.js';
import type { Bundle } from './plugin.js';
import { withChoose } from './with-choose.js';

type Prepared = PreparedStrategy<unknown, unknown, unknown>;

/** The names of the game and the mode in which a strategy is offered. */
export interface StrategyHost {
  readonly game: string;
  readonly mode: string;
}

/** Any of the ways to write a strategy, as the fullest. */
function prepared(own: OwnStrategy): Prepared {
  if (typeof own === 'function') return prepared({ choose: own });
  if ('create' in own) return own;
  return {
    ...own,
    create: (context) => ({ ...own, choose: (state, options, me) => own.choose(state, options, me, context) }),
  };
}

/** A designer's strategy, once checked, as the engine sees it: one that cannot harm the game. */
export function ownStrategy(bundle: Bundle, own: OwnStrategy, at: StrategyHost): AnyStrategyDefinition {
  const written = prepared(own);
  const { description = `From ${bundle.file}.`, version, parameters = {}, game = at.game, modes = [at.mode] } = written;
  return {
    description,
    version,
    parameters: Object.fromEntries(
      Object.entries(parameters).map(([key, each]) => [key, { description: key, ...each }]),
    ),
    fault(playable) {
      if (game !== at.game) return `it is for ${game}`;
      return modes.includes(at.mode)
        ? asPlugin(bundle, () => written.fault?.(playable))
        : `it is for ${modes.join(', ')}`;
    },
    create: (context) =>
      asPlugin(bundle, () => guarded(bundle, written.create(readOnly(context)), !BUILT_IN_GAMES.has(at.game))),
  };
}

function readOnly(context: StrategyContext<unknown, unknown, unknown>): typeof context {
  const { rules, field, parameters } = context;
  return Object.freeze({ ...context, ...constant(structuredClone({ rules, field, parameters })) });
}

function guarded(bundle: Bundle, strategy: AnyStrategy, ownGame: boolean): AnyStrategy {
  code(strategy?.choose, [bundle.file, 'create()', 'choose']);
  return withChoose(strategy, (inner) => guarded(bundle, inner, ownGame), guard(bundle, strategy, ownGame));
}
