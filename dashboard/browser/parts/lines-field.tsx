import type { VNode } from 'preact';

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
