import type { VNode } from 'preact';
import { TextField } from '../../parts/fields.js';
import type { FieldsProps } from './kind.js';

export interface PrecisionForm {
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
