// The small parts of forms.
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { withCommas } from '../../../sim/base/numbers.js';
import { type FieldKey, inPageWords } from '../../page-words.js';
import { LIMITS } from '../../server/limits.js';
import { useAction } from '../api.js';
import { Button, type FieldProps, TextField } from '../parts/fields.js';
import { Fault, Message } from './faults.js';

/** A change to part of a draft. `typingIn` names the field, if the change is one key of a word. */
export type Change<T> = (value: T, typingIn?: string) => void;

/** A text field with its own errors. */
export function Entry({ of, ...field }: FieldProps<string> & { of: FieldKey; hint?: string | undefined }): VNode {
  return (
    <div class="entry">
      <TextField {...field} />
      <Fault of={of} />
    </div>
  );
}

interface StepperProps {
  readonly label: string;
  readonly value: string | number;
  readonly min: number;
  readonly max: number;
  onChange: Change<string | number>;
}

export function Stepper({ label, value, min, max, onChange }: StepperProps): VNode {
  const now = Number(value) || 0;
  const step = (by: number) => (): void => onChange(Math.min(max, Math.max(min, Math.round(now + by))));
  return (
    <span class="spin">
      <Button text="−" aria-label={`Less ${label}`} tabIndex={-1} disabled={now <= min} onClick={step(-1)} />
      <input
        type="number"
        aria-label={label}
        value={value}
        min={min}
        max={max}
        onInput={(event) => onChange(event.currentTarget.value, label)}
      />
      <Button text="+" aria-label={`More ${label}`} tabIndex={-1} disabled={now >= max} onClick={step(1)} />
    </span>
  );
}

export const RemoveRow = ({ name, onClick }: { name: string; onClick(): void }): VNode => (
  <Button text="×" class="quiet remove-row" aria-label={`Remove ${name}`} title={`Remove ${name}`} onClick={onClick} />
);

async function base64Of(file: File): Promise<string> {
  if (file.size > LIMITS.fileBytes) throw new Error(`${file.name} is over ${withCommas(LIMITS.fileBytes)} bytes`);
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}

interface DropProps {
  /** Of its button. */
  readonly text: string;
  /** Takes the file's data in, and gives any notes on reading it. */
  read(file: { name: string; base64: string }): Promise<readonly string[]>;
  readonly class?: string;
  /** It is given the button that picks a file, followed by what came of that. */
  children(picker: VNode): ComponentChildren;
}

/** An area on which a file can be dropped. */
export function DropArea({ text, read, class: kind = 'stack', children }: DropProps): VNode {
  const reading = useAction<readonly string[]>();
  const [over, setOver] = useState(false);
  const take = (files: FileList | null | undefined): void => {
    const [file, another] = files ?? [];
    if (file === undefined) return;
    reading.run(async () => {
      if (another !== undefined) throw new Error('drop one file at a time');
      return [`Loaded ${file.name}.`, ...(await read({ name: file.name, base64: await base64Of(file) }))];
    });
  };
  const drag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') take(event.dataTransfer.files);
  };
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    take(input.files);
    // So that the same file, once saved again, can be picked again.
    input.value = '';
  };
  const picker = (
    <>
      <label class="button picker" title="Or drop the file here">
        {reading.busy ? 'Reading…' : text}
        <input
          type="file"
          aria-label={text}
          accept=".yaml,.yml,.json,.csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"
          onChange={pick}
        />
      </label>
      <Message words={reading.error && inPageWords(reading.error)} class="file-fault" />
      {reading.data && (
        <p class="hint file-notes" role="status">
          {reading.data.join(' ')}
        </p>
      )}
    </>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button inside does the same by keyboard
    <div class={over ? `${kind} dropping` : kind} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      {children(picker)}
    </div>
  );
}
