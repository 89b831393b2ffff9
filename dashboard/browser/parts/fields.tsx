import type { ComponentProps, VNode } from 'preact';
import type { Draft } from '../drafts.js';

/** A value, or a value and the words to show for it. */
export type SelectOption = string | readonly [value: string, text: string];

const pairOf = (choice: SelectOption): readonly [string, string] =>
  typeof choice === 'string' ? [choice, choice] : choice;

export interface FieldProps<T> {
  readonly label: string;
  readonly value: T;
  onChange(value: T): void;
}

export function Button({ text, ...attributes }: ComponentProps<'button'> & { text: string }): VNode {
  return (
    <button type="button" {...attributes}>
      {text}
    </button>
  );
}

type ChoiceProps<T> = FieldProps<T> & { readonly choices: readonly SelectOption[] };

interface SelectProps extends ChoiceProps<string> {
  /** The words for a first choice, whose value is empty. */
  readonly none?: string | undefined;
  /** More choices, under headings. */
  readonly groups?: readonly (readonly [heading: string, choices: readonly SelectOption[]])[];
}

const optionsOf = (choices: readonly SelectOption[]): VNode[] =>
  choices.map(pairOf).map(([each, text]) => (
    <option key={each} value={each}>
      {text}
    </option>
  ));

export function Select({ label, value, none, choices, groups = [], onChange }: SelectProps): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {none && <option value="">{none}</option>}
        {optionsOf(choices)}
        {groups.map(([heading, own]) => (
          <optgroup key={heading} label={heading}>
            {optionsOf(own)}
          </optgroup>
        ))}
      </select>
    </label>
  );
}

export function TextField({ label, value, hint, onChange }: FieldProps<string> & { hint?: string | undefined }): VNode {
  return (
    <label class="field short">
      <span>{label}</span>
      <input value={value} placeholder={hint} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

/** Some of a list, up to `most`, in the order picked. */
export function Chips(props: ChoiceProps<readonly string[]> & { most?: number }): VNode {
  const { label, value, choices, most = Infinity, onChange } = props;
  const toggle = (choice: string): void =>
    onChange(value.includes(choice) ? value.filter((other) => other !== choice) : [...value, choice]);
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="chips">
        {choices.map(pairOf).map(([each, text]) => (
          <label key={each} class="chip">
            <input
              type="checkbox"
              checked={value.includes(each)}
              disabled={!value.includes(each) && value.length >= most}
              onChange={() => toggle(each)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Tabs(props: { label: string; tabs: [title: string, href: string][]; current: number }): VNode {
  return (
    <nav class="switch" aria-label={props.label}>
      {props.tabs.map(([title, address], place) => (
        <a key={title} href={address} aria-current={place === props.current ? 'true' : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}

export function UndoAndRedo({ draft: { undo, redo } }: { draft: Pick<Draft<unknown>, 'undo' | 'redo'> }): VNode {
  return (
    <>
      <Button text="Undo" disabled={undo === undefined} onClick={undo} />
      <Button text="Redo" disabled={redo === undefined} onClick={redo} />
    </>
  );
}
