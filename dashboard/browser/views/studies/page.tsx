// What the page of a kind of study provides.
import type { FunctionComponent } from 'preact';
import type { GameEntry } from '../../../../sim/catalogue/games.js';
import type { OptionsOf, StudyCommand } from '../../../../sim/studies/command.js';
import type { Study, StudyResult } from '../../../../sim/studies/study.js';
import type { Answer } from '../../api.js';
import type { Change } from '../../forms/inputs.js';

export interface FieldsProps<Command extends StudyCommand = StudyCommand> {
  readonly game: GameEntry | undefined;
  /** What is to be played, as the routes that forms ask take it. */
  readonly source: object;
  /** What can be varied and aimed at. */
  readonly subject: Answer<'subject'>;
  /** Says that the fields are still being filled in, so that the study cannot start yet. */
  onBusy(busy: boolean): void;
  /** These bind a field to one of the command's options. */
  text(option: keyof OptionsOf<Command>): { readonly value: string; onChange(value: string): void };
  list(option: keyof OptionsOf<Command>): { readonly lines: readonly string[]; onChange: Change<readonly string[]> };
}

/** The page of one kind of study. */
export interface StudyPage<Command extends StudyCommand = StudyCommand, Result extends StudyResult = StudyResult> {
  readonly command: Command;
  /** The page's headline, and a sentence or two below it. */
  readonly question: string;
  readonly about: string;
  /** The words on the button that starts one. */
  readonly action: string;
  /** What the Games field counts, and what it is when left empty. */
  readonly games: { readonly label: string; readonly hint?: string };
  /** The form's own fields, below those that say what to play. */
  readonly Fields?: FunctionComponent<FieldsProps<Command>>;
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
