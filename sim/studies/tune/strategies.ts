// Knobs that are a strategy's parameters. They turn for every side of the field that plays it or, if none does, for the opponents.
import type { AnyMode } from '../../api/definition.js';
import type { Entrant } from '../../plan/plan.js';
import { findStrategy, roleOf } from '../../plan/registry.js';
import { splitStrategy } from '../../plan/strategy-choice.js';
import { parameterKeysOf, splitParameterKey, withParameter } from '../parameters.js';

function playersOf(entrants: readonly Entrant[], key: string): Entrant[] {
  const players = entrants.filter(({ strategy }) => splitStrategy(strategy).name === splitParameterKey(key).name);
  return players.some(({ against }) => !against) ? players.filter(({ against }) => !against) : players;
}

/** By the key of every parameter that the mode has: the values with which it is played, which may be none. */
export function parametersInForce(mode: AnyMode, entrants: readonly Entrant[]): Map<string, number[]> {
  const keys = [false, true].flatMap((against) => parameterKeysOf(roleOf(mode, against)));
  const valuesOf = (key: string): number[] =>
    playersOf(entrants, key).map(
      ({ strategy, against }) =>
        findStrategy(roleOf(mode, against), strategy).parameters[splitParameterKey(key).parameter],
    );
  return new Map(keys.map((key) => [key, [...new Set(valuesOf(key))]]));
}

/** Labels stay as they are, since targets name them. */
export function withParameters(
  mode: AnyMode,
  entrants: readonly Entrant[],
  settings: readonly { key: string; value: unknown }[],
): readonly Entrant[] {
  return settings.reduce((all, { key, value }) => {
    const players = playersOf(all, key);
    return all.map((each) =>
      players.includes(each)
        ? { ...each, strategy: withParameter(roleOf(mode, each.against), each.strategy, key, value) }
        : each,
    );
  }, entrants);
}
