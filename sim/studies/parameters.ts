// A strategy's parameters, as keys that a study can vary: `mcts.playouts`.
import type { AnyRole } from '../api/definition.js';
import { findStrategy, strategiesOf } from '../plan/registry.js';
import { joinStrategy, splitStrategy } from '../plan/strategy-choice.js';

export const parameterKeysOf = (role: AnyRole): string[] =>
  Object.entries(strategiesOf(role)).flatMap(([name, { parameters = {} }]) =>
    Object.keys(parameters).map((parameter) => `${name}.${parameter}`),
  );

/** Where a rules key has the name, the parameter is `strategy.NAME.PARAMETER`. */
export const withoutPrefix = (key: string): string => key.replace(/^strategy\./, '');

/** A strategy's file has dots of its own. */
export function splitParameterKey(key: string): { name: string; parameter: string } {
  const dot = key.lastIndexOf('.');
  return { name: key.slice(0, dot), parameter: key.slice(dot + 1) };
}

/** The strategy of that key, with that value. If `strategy` is the same one, it keeps its other parameters. */
export function withParameter(role: AnyRole, strategy: string, key: string, value: unknown): string {
  const { name, parameter } = splitParameterKey(key);
  const own = splitStrategy(strategy).name === name;
  const parameters = { ...findStrategy(role, own ? strategy : name).parameters, [parameter]: value };
  const given = Object.entries(parameters).map(([each, its]) => `${each}=${JSON.stringify(its)}`);
  return joinStrategy({ ...(own && splitStrategy(strategy)), name, given });
}
