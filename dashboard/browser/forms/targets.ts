// A target as a line, as `sim tune` takes it, and the figures that a game offers for one.

import { range } from '../../../sim/api/dice.js';
import { orNothing } from '../../../sim/base/errors.js';
import type { MeasureDescription } from '../../../sim/plan/description.js';
import type { Answer } from '../api.js';

export type Target = Readonly<Record<string, string>>;

/** The keys that say what a target allows, and where. The rest say which figure it is about. */
export const LIMIT_KEYS: readonly string[] = ['min', 'max', 'nearEven', 'margin', 'seats'];

export function readTarget(line: string): Target {
  const pairs = [...line.matchAll(/(\w+)\s*[:=]\s*("(?:\\.|[^"\\])*"|\[[^\]]*\]|[^,}]*)/g)];
  return Object.fromEntries(
    pairs.map(([, key, value]) => [
      key,
      value.startsWith('"') ? (orNothing(() => JSON.parse(value)) ?? value) : value.trim(),
    ]),
  );
}

export function writeTarget(target: Target): string {
  const isBare = (key: string, value: string): boolean =>
    [...LIMIT_KEYS, 'seat'].includes(key)
      ? /^(-?[\d.]+%?|every|\[[\d, ]*\])$/.test(value)
      : /^(every|entrants|seats|draws)$/.test(value);
  const pairs = Object.entries(target).filter(([, value]) => value !== '');
  return pairs.map(([key, value]) => `${key}: ${isBare(key, value) ? value : JSON.stringify(value)}`).join(', ');
}

export const figureOf = (target: Target): string =>
  writeTarget(
    Object.fromEntries(
      Object.entries(target)
        .filter(([key]) => !LIMIT_KEYS.includes(key))
        .sort(),
    ),
  );

export interface Figure {
  readonly group: string;
  readonly words: string;
  /** With the limits to offer at first. */
  readonly target: Target;
  /** A mean is in its own units, and not a percentage. */
  readonly isMean?: boolean;
}

type Listed = readonly [words: string, target: Target, isMean?: boolean];
type Subject = Answer<'subject'>;

function ofMeasure({ name, label, kind, categories }: MeasureDescription): Listed[] {
  if (categories !== undefined)
    return categories.map((each) => [`${label}: the share of ${each}`, { measure: `${name}.${each}` }]);
  return [[kind === 'flag' ? `How often: ${label}` : `On average: ${label}`, { measure: name }, kind !== 'flag']];
}

/** The limits here are ours, and only a start. */
export function figuresOf({ description, seats, entrants }: Subject, worths: Answer<'options'> | undefined): Figure[] {
  const { measures, seatMeasures, titles, noun, fixedSeats } = description;
  const field = entrants.filter(({ against }) => !against);
  const inGroup = (group: string, figures: (Listed | false)[]): Figure[] =>
    figures.flatMap((figure) =>
      figure ? { group, words: figure[0], target: figure[1], isMean: figure[2] ?? false } : [],
    );
  const nearEven: Target = seats.now > 1 ? { nearEven: '5%' } : { min: '40%', max: '60%' };
  const hasSeats = seats.now > 1 && !fixedSeats;
  const flags = seatMeasures.filter(({ kind }) => kind === 'flag');
  const worth = (words: string, name: string): readonly [string, Target] => [words, { worth: name, max: '10%' }];
  return [
    ...inGroup('Entrants', [
      !hasSeats && ['The score over all', { seat: '0', min: '40%', max: '60%' }],
      field.length > 1 && ['The gap between the best and worst entrants', { gap: 'entrants', max: '15%' }],
      field.length > 1 && ["Every entrant's score", { entrant: 'every', ...nearEven }],
      ...field.map(({ label, name }) => [`The score of ${name}`, { entrant: label, ...nearEven }] as const),
    ]),
    ...inGroup('Seats', [
      hasSeats && ['The gap between the best and worst seats', { gap: 'seats', max: '4%' }],
      hasSeats && ["Every seat's score", { seat: 'every', ...nearEven }],
      ...range(hasSeats ? seats.now : 0).map(
        (seat) => [`The score in seat ${seat}`, { seat: `${seat}`, ...nearEven }] as const,
      ),
      ...flags.map(({ name, label }) => [`The score when: ${label}`, { when: name }] as const),
    ]),
    ...inGroup(`How ${noun[1]} go`, [
      [`The share of ${noun[1]} drawn`, { measure: 'draws', max: '5%' }],
      [`The share of ${noun[1]} unfinished`, { measure: 'unfinished', max: '1%' }],
      ...measures.flatMap(ofMeasure),
      ...seatMeasures.filter(({ kind }) => kind !== 'category').flatMap(ofMeasure),
    ]),
    ...inGroup(
      'Titles',
      (titles?.names ?? []).flatMap((title) => [
        [`${title}: every entrant's odds`, { entrant: 'every', title }] as const,
        ...field.map(({ label, name }) => [`${title}: the odds of ${name}`, { entrant: label, title }] as const),
      ]),
    ),
    ...inGroup('What moves and cards are worth', [
      titles === undefined && worth('The worth of every option', 'every'),
      ...(worths?.tables ?? []).map((table) => worth(`The worth of each of ${table}`, `${table}.*`)),
      ...(worths?.options ?? []).map((option) => worth(`The worth of ${option}`, option)),
    ]),
  ];
}
