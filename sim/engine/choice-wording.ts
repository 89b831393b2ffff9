// How a choice reads in a replay, where the game names its question or its options.
import type { Asked } from '../api/contract.js';
import { asText } from '../base/errors.js';
import { type Naming, nameOfOption } from './option-names.js';

export interface Wording {
  /** `Asked to bid, Rosa chooses 3`. */
  readonly clause: string;
  /** What each option is called there. */
  readonly labels: readonly string[];
}

/** There is none if the game gives no question, and names none of the options. */
export function wordingOf(
  game: Naming,
  asked: Asked<unknown>,
  chooser: string,
  options: readonly unknown[],
  choice: unknown,
): Wording | undefined {
  const ownNames = options.map((option) => ownNameOf(game, option, asked));
  if (!asked.question && ownNames.every((name) => name === undefined)) return undefined;
  const names = filledIn(ownNames, options, asked);
  const labels = keptApart(names, options);
  const place = options.indexOf(choice);
  return { clause: `${openingOf(asked.question, names[place])}${chooser} chooses ${labels[place]}`, labels };
}

/** What each option is called, whether or not the game names any. */
export function labelsOf(game: Naming, asked: Asked<unknown>, options: readonly unknown[]): string[] {
  const ownNames = options.map((option) => ownNameOf(game, option, asked));
  return keptApart(filledIn(ownNames, options, asked), options);
}

function filledIn(
  names: readonly (string | undefined)[],
  options: readonly unknown[],
  asked: Asked<unknown>,
): string[] {
  return options.map((option, place) => names[place] ?? nameOfOption({}, option, { ...asked, question: undefined }));
}

/** Only a name that the game gave, as one that is made up repeats the question. */
function ownNameOf(game: Naming, option: unknown, asked: Asked<unknown>): string | undefined {
  const name = nameOfOption(game, option, asked);
  return name === nameOfOption({}, option, asked) ? undefined : name;
}

function openingOf(question: string | undefined, name: string): string {
  if (!question || ` ${name} `.toLowerCase().includes(` ${question} `.toLowerCase())) return '';
  return question.endsWith('?') ? `Asked "${question}", ` : `Asked to ${question}, `;
}

/** A name that covers unlike options is followed by each one's value: `high (5)`. */
function keptApart(names: readonly string[], options: readonly unknown[]): string[] {
  const values = options.map((option) => (typeof option === 'string' ? option : asText(option)));
  const valueNamed = new Map(names.map((name, place) => [name, values[place]]));
  const shared = new Set(names.filter((name, place) => valueNamed.get(name) !== values[place]));
  return names.map((name, place) => (shared.has(name) && name !== values[place] ? `${name} (${values[place]})` : name));
}
