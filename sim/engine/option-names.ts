// What an option is called, in every report and replay.
import type { AnyGame, Asked } from '../api/contract.js';
import { asText, RunError } from '../base/errors.js';
import { isMapValue } from '../base/key-paths.js';

export type Naming = Pick<AnyGame, 'optionName'>;

const LONGEST_MADE_UP = 60;

/** The game's name for it. Failing that, a text is its own name, as is a card's `name`; the rest go with their question. */
export function nameOfOption(game: Naming, option: unknown, asked: Asked<unknown>): string {
  const { question } = asked;
  if (question !== undefined && typeof question !== 'string')
    throw new RunError(`choose was given the question ${asText(question)}, which is not text`);
  const own: unknown = game.optionName?.(option, asked);
  if (typeof own === 'string' && own !== '') return own;
  if (own !== undefined) throw new RunError(`optionName gave ${asText(own)}; it must give a name, or nothing`);
  const plain = plainName(option);
  if (plain !== undefined) return plain;
  return `${question ? `${question} ` : ''}${inShort(option)}`.slice(0, LONGEST_MADE_UP);
}

function plainName(value: unknown): string | undefined {
  const name = isMapValue(value) ? value.name : value;
  return typeof name === 'string' && name !== '' ? name : undefined;
}

/** `row 1, column 2`, for an object. */
const inShort = (option: unknown): string =>
  isMapValue(option)
    ? Object.entries(option)
        .map(([key, part]) => `${key} ${plainName(part) ?? asText(part)}`)
        .join(', ')
    : asText(option);
