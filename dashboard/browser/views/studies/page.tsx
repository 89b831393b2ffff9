import type { FunctionComponent, VNode } from 'preact';
import type { GameEntry, ModeEntry } from '../../../../sim/catalogue/games.js';
import type { Study, StudyResult } from '../../../../sim/studies/study.js';
import { TextField } from '../../parts/fields.js';

export interface FieldsProps<Form> {
  readonly form: Form;
  /** What is to be played. */
  readonly game: GameEntry;
  readonly mode: ModeEntry;
  update(changes: Partial<Form>): void;
}

/** The page of one kind of study. */
export interface StudyPage<Form = object, Result extends StudyResult = StudyResult> {
  /** The name of its command. */
  readonly kind: string;
  readonly title: string;
  /** The headline of a page with no studies yet, and a sentence or two below it. */
  readonly question: string;
  readonly about: string;
  /** What the Games field counts, and what it is when left empty. */
  readonly games: { readonly label: string; readonly hint?: string };
  readonly blank: Form;
  /** The form's own fields, below those that say what to play. */
  readonly Fields: FunctionComponent<FieldsProps<Form>>;
  /** The `options` to send, which the server's schema for this kind reads. */
  optionsOf(form: Form): object;
  /** The charts. The verdict, warnings, command and caveat are shown around them. */
  readonly Figures: FunctionComponent<{ study: Study<Result>; query: URLSearchParams }>;
}

/** Checks that a page's parts agree, then hides their types. */
export function studyPage<Form extends object, Result extends StudyResult>(page: StudyPage<Form, Result>): StudyPage {
  return page as unknown as StudyPage;
}

interface PrecisionForm {
  readonly precision: string;
}

export function PrecisionField({ form, update }: Pick<FieldsProps<PrecisionForm>, 'form' | 'update'>): VNode {
  return (
    <TextField
      label="Precision, in place of games"
      hint="such as 0.5%"
      value={form.precision}
      onChange={(precision) => update({ precision })}
    />
  );
}

/** An empty field is left out of the options. */
export const filled = (text: string): string | undefined => text.trim() || undefined;

/** A choice made for another game is still sent, so it must stay in sight. */
export const withPicked = (choices: readonly string[], picked: string): string[] =>
  [...new Set([...choices, picked])].filter(Boolean);
