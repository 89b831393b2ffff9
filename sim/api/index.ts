// All that a game or a strategy may import, built in or not. The package's entry exports the whole of it.
export { InputError, RunError } from '../base/errors.js';
export { deckOf, draw, moveCard } from './cards.js';
export type * from './contract.js';
export { deepCopy } from './deep-copy.js';
export type {
  BuildSpace,
  Builds,
  Field,
  FieldReading,
  GameDefinition,
  Mode,
  Role,
  RulesDefinition,
  StrategyContext,
  StrategyDefinition,
  Team,
  Written,
  WrittenField,
  WrittenSide,
} from './definition.js';
export { defineMode } from './definition.js';
export { bestOf, chanceAtLeast, pickOne, range, shuffle, sumChances } from './dice.js';
export { outOfLine } from './out-of-line.js';
export type { FullGame, OwnStrategy, Player, ShortGame } from './short-form.js';
export { defineGame, defineStrategy, strategyDefiner } from './short-form.js';
