// What a study is asked with, as plain data. Its flags, its route's checks, its form and its stored command all follow.
import { showPrecision } from '../base/numbers.js';
import type { PlayRequest } from '../plan/plan.js';

export type StudyOption = {
  /** As `--help` shows it: `--top <n>`. */
  readonly flag: string;
  readonly help: string;
  /** No page may give it, and the stored command leaves it out. A `file` is always so. */
  readonly commandLineOnly?: true;
} & (
  | { readonly type: 'text' | 'file' | 'switch' }
  | { readonly type: 'whole'; readonly min: number; readonly max?: number }
  /** A repeatable flag. A page may send `most` values, and must send the list if it is `required`. */
  | { readonly type: 'list'; readonly most?: number; readonly required?: true }
  /** A list of variants or rules files. A page may name only variants. */
  | { readonly type: 'rules' }
);

/** `sim --help` loads every study's, so its file must import none of the study's code. */
export interface StudyCommand {
  /** In lower-case letters. */
  readonly name: string;
  readonly description: string;
  /** Besides the flags that say what to play. The keys are those of the route's `options`. */
  readonly options: Readonly<Record<string, StudyOption>>;
  /** Adds the option `precision`, and says which intervals it is about. */
  readonly precision?: string;
  /** Other help for the flags that say what to play, such as `--games`. */
  readonly playHelp?: Readonly<Record<string, string>>;
  /** Lets `--seats` be a range or a list, which `fromCommandLine` is given as the option `seatCounts`. */
  readonly severalSeats?: true;
  /** Flags that a user may expect, written as `flag` is, each with the reason why this study has none. */
  readonly refused?: Readonly<Record<string, string>>;
  readonly examples: readonly string[];
}

interface OptionValues {
  text: string;
  file: string;
  switch: boolean;
  whole: number;
  list: readonly string[];
  rules: readonly string[];
}

/** What a study is given. A precision is a half-width, as a share. */
export type OptionsOf<Command extends StudyCommand> = {
  readonly [Key in keyof Command['options']]?: OptionValues[Command['options'][Key]['type']] | undefined;
} & (Command extends { precision: string } ? { readonly precision?: number | undefined } : unknown);

/** The options that pages may give, and that a stored command repeats. */
export const sharedOptions = ({ options }: StudyCommand): [key: string, option: StudyOption][] =>
  Object.entries(options).filter(([, option]) => option.type !== 'file' && !option.commandLineOnly);

/** The words after `sim` that ask for a study. */
export function commandLine(command: StudyCommand, request: PlayRequest, options: object): string[] {
  const values = options as { readonly precision?: number; readonly [key: string]: unknown };
  return [
    command.name,
    ...playFlagsOf(request),
    ...sharedOptions(command).flatMap(([key, option]) => flag(option.flag.split(' ')[0], values[key])),
    ...flag('--precision', values.precision && showPrecision(values.precision).replace('±', '')),
  ];
}

/** A flag before each of its values: none if it has none, and the flag alone for a switch that is on. */
function flag(name: string, values: unknown): string[] {
  if (typeof values === 'boolean') return values ? [name] : [];
  return [values].flat().flatMap((value) => (value === undefined ? [] : [name, String(value)]));
}

/** A request as the words of a command line. */
function playFlagsOf(request: PlayRequest): string[] {
  const { game, rules = [], set = [] } = request;
  const named = rules.filter((layer) => typeof layer === 'string');
  // An overlay that has no file merges just as its keys would, one `--set` each.
  const inline = rules
    .filter((layer) => typeof layer !== 'string')
    .flatMap((layer) => Object.entries(layer).map(([key, value]) => `${key}=${JSON.stringify(value)}`));
  return [
    ...(game === undefined ? [] : [game]),
    ...flag('--mode', request.mode),
    ...flag('--games', request.games),
    ...flag('--roster', request.roster),
    ...flag('--entrant', request.entrants),
    ...flag('--sample', request.sample),
    ...flag('--against', request.against),
    ...flag('--strategy', request.strategies),
    ...flag('--seats', request.seats),
    ...flag('--rules', named),
    ...flag('--set', [...inline, ...set]),
    ...flag('--step-limit', request.stepLimit),
    ...flag('--seed', request.seed),
  ];
}

const valuesOf = (name: string, command: readonly string[]): string[] =>
  command.filter((_, place) => command[place - 1] === name);

/** The study's own lists, as a stored command has them. */
export function listsIn(study: StudyCommand, command: readonly string[]): Record<string, string[]> {
  const lists = sharedOptions(study).filter(([, { type }]) => type === 'list');
  return Object.fromEntries(lists.map(([key, option]) => [key, valuesOf(option.flag.split(' ')[0], command)]));
}

/** The flags of a stored command that say who plays, and under what rules. Every flag there has one value. */
export function requestIn(command: readonly string[]): PlayRequest {
  const all = (name: string): string[] => valuesOf(name, command);
  const number = (name: string): number | undefined => all(name).map(Number)[0];
  return {
    roster: all('--roster')[0],
    entrants: all('--entrant'),
    sample: number('--sample'),
    against: all('--against'),
    strategies: all('--strategy'),
    seats: number('--seats'),
    rules: all('--rules'),
    set: all('--set'),
    stepLimit: number('--step-limit'),
  };
}
