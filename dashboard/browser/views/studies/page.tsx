// What the page of a kind of study provides, and the fields that several have.

import type { FunctionComponent, VNode } from 'preact';
import type { GameEntry, ModeEntry } from '../../../../sim/catalogue/games.js';
import type { OptionsOf, StudyCommand } from '../../../../sim/studies/command.js';
import type { Study, StudyResult } from '../../../../sim/studies/study.js';
import { type FieldProps, linesOf, Select, TextField } from '../../parts/fields.js';

export interface FieldsProps<Command extends StudyCommand = StudyCommand> {
  /** What is to be played. */
  readonly game: GameEntry;
  readonly mode: ModeEntry;
  /** Binds a field to one of the command's options. A list has a value on each line. */
  field(option: keyof OptionsOf<Command>): Binding;
}

type Binding = Omit<FieldProps<string>, 'label'>;

/** The page of one kind of study. */
export interface StudyPage<Command extends StudyCommand = StudyCommand, Result extends StudyResult = StudyResult> {
  readonly command: Command;
  readonly title: string;
  /** The headline of a page with no studies yet, and a sentence or two below it. */
  readonly question: string;
  readonly about: string;
  /** What the Games field counts, and what it is when left empty. */
  readonly games: { readonly label: string; readonly hint?: string };
  /** The form's own fields, below those that say what to play. */
  readonly Fields: FunctionComponent<FieldsProps<Command>>;
  /** The charts. The verdict, warnings, command and caveat are shown around them. */
  readonly Figures: FunctionComponent<FiguresProps<Result>>;
}

export interface FiguresProps<Result extends StudyResult> {
  readonly study: Study<Result>;
  readonly query: URLSearchParams;
}

/** Checks that a page's parts agree, then hides their types. */
export function studyPage<Command extends StudyCommand, Result extends StudyResult>(
  page: StudyPage<Command, Result>,
): StudyPage {
  return page as unknown as StudyPage;
}

/** The `options` to send for what was typed. An empty field is left out. */
export function optionsOf({ options }: StudyCommand, form: Readonly<Record<string, string>>): object {
  const isList = (key: string): boolean => ['list', 'rules'].includes(options[key]?.type);
  const values = Object.keys({ ...options, ...form }).map((key) => {
    const text = form[key] ?? '';
    return [key, isList(key) ? linesOf(text) : text.trim() || undefined];
  });
  return Object.fromEntries(values);
}

export const PrecisionField = (binding: Binding): VNode => (
  <TextField label="Precision, in place of games" hint="such as 0.5%" {...binding} />
);

/** A choice made for another game is still sent, so it must stay in sight. */
export function OptionalSelect(props: Binding & { label: string; none: string; choices: readonly string[] }): VNode {
  const choices = [...new Set([...props.choices, props.value])].filter(Boolean);
  return <Select {...props} choices={choices} />;
}
