import type { VNode } from 'preact';
import { withCommas } from '../../../sim/base/numbers.js';
import { extentNote } from '../../../sim/runs/run-extent.js';
import type { SoundRun } from '../api.js';

/** A value, or a value and the words to show for it. */
export type SelectOption = string | readonly [value: string, text: string];

const pairOf = (choice: SelectOption): readonly [string, string] =>
  typeof choice === 'string' ? [choice, choice] : choice;

interface FieldProps<T> {
  readonly label: string;
  readonly value: T;
  onChange(value: T): void;
}

export function Select({
  label,
  value,
  choices,
  onChange,
}: FieldProps<string> & { choices: readonly SelectOption[] }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(pairOf).map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function TextField({ label, value, hint, onChange }: FieldProps<string> & { hint?: string }): VNode {
  return (
    <label class="field short">
      <span>{label}</span>
      <input value={value} placeholder={hint} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

/** Some of a list, up to `most`, in the order picked. */
export function Chips(
  props: FieldProps<readonly string[]> & { choices: readonly SelectOption[]; most?: number },
): VNode {
  const { label, value, choices, most = Infinity, onChange } = props;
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
              onChange={() =>
                onChange(value.includes(each) ? value.filter((other) => other !== each) : [...value, each])
              }
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function runChoice(summary: SoundRun): SelectOption {
  const { run, name, game, mode, games, ruleChanges } = summary;
  const notes = [extentNote(summary), ruleChanges > 0 ? 'changed rules' : ''].filter(Boolean);
  return [run, [name ?? run, `${game} ${mode}`, withCommas(games), ...notes].join(' · ')];
}

/** An address may give a run by its name, or by the start of its id, as the command line does. */
export function findListed(runs: readonly SoundRun[], reference: string): SoundRun | undefined {
  return (
    runs.find(({ run, name }) => run === reference || name === reference) ??
    runs.find(({ run }) => run.startsWith(reference))
  );
}

export function RunSelect({ runs, value, ...field }: FieldProps<string> & { runs: readonly SoundRun[] }): VNode {
  return <Select {...field} value={findListed(runs, value)?.run ?? value} choices={runs.map(runChoice)} />;
}

export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

interface LinesFieldProps {
  readonly label: string;
  readonly example: string;
  readonly hint: string;
  readonly value: string;
  onChange(value: string): void;
}

/** The values of a repeatable flag, one a line. */
export function LinesField({ label, example, hint, value, onChange }: LinesFieldProps): VNode {
  return (
    <div class="field">
      <label class="field">
        <span>{label}</span>
        <textarea
          rows={3}
          value={value}
          placeholder={example}
          spellcheck={false}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
      <p class="hint">{hint}</p>
    </div>
  );
}
