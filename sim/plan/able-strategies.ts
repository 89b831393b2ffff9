import type { AnyGame } from '../engine/contract.js';
import type { AnyRole, AnyStrategyDefinition } from '../engine/definition.js';
import { InputError } from '../engine/errors.js';
import { countRange } from './casting.js';
import { resolveField } from './field.js';
import { readFurtherKeys } from './further-keys.js';
import { findMode, type LoadedGame, strategiesOf } from './registry.js';
import { resolveRules } from './rules.js';

/** The strategies of a role that find no fault with its game. */
export function ableStrategies(role: AnyRole, game: AnyGame): Record<string, AnyStrategyDefinition> {
  return Object.fromEntries(Object.entries(strategiesOf(role)).filter(([, each]) => each.fault?.(game) === undefined));
}

/** A mode's game as it is with no flags, for strategies to find fault with. */
export async function defaultGameOf(game: LoadedGame, modeName: string): Promise<AnyGame> {
  const mode = findMode(game, modeName);
  const { rules } = resolveRules(game);
  const seats = countRange(mode.seats ?? 2).default;
  const sides = await resolveField(game, mode, rules, { seed: 0 }).catch((error: unknown) => {
    // A designer's game may have too many builds for a default field, and no roster.
    if (!(error instanceof InputError)) throw error;
    return resolveField(game, mode, rules, { seed: 0, sample: seats });
  });
  const { entrants, extras } = readFurtherKeys(mode, rules, sides, seats);
  return mode.create(rules, { seats, sides: entrants, extras });
}
