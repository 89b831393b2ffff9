// A form's error, shown at the field that caused it.
import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { capitalised } from '../../../sim/reports/format.js';
import { type Blame, blameOf, type FieldKey } from '../../page-words.js';
import type { Job } from '../../server/jobs.js';
import type { JobStarter } from '../parts/jobs.js';

export const Blamed = createContext<Blame | undefined>(undefined);

/** Rules keys and names keep their own letters. */
const asSentence = (words: string): string =>
  /^(a|an|the|there|this|these|pick|add|give|put|use|no|it) /.test(words) ? capitalised(words) : words;

export function Message({ words, class: kind = 'fault' }: { words: string | undefined; class?: string }): VNode | null {
  return words === undefined ? null : (
    <p class={kind} role="alert">
      {asSentence(words)}
    </p>
  );
}

/** The form's error, if it is about this field, or this line of it. */
export function Fault({ of, line }: { of: FieldKey; line?: number }): VNode | null {
  const blame = useContext(Blamed);
  return <Message words={blame?.field === of && blame.line === line ? blame.words : undefined} />;
}

/** The form's error, which the style sheet hides if a field shows it. */
export const OtherFault = (): VNode | null => <Message words={useContext(Blamed)?.words} class="other-fault" />;

interface JobFormProps {
  readonly label: string;
  readonly job: JobStarter;
  /** What the form asks for now. */
  readonly request: object;
  /** Each list in it, to find the line at fault. */
  readonly lines: Parameters<typeof blameOf>[1];
  /** What is known to be wrong before it is sent. */
  readonly error?: string | undefined;
  send(): Promise<Job>;
  readonly children: ComponentChildren;
}

/** A form that starts a job. A refusal is shown until the request changes. */
export function JobForm({ label, job, request, lines, error, send, children }: JobFormProps): VNode {
  const form = useRef<HTMLFormElement>(null);
  const [sent, setSent] = useState<string>();
  const refusal = sent === JSON.stringify(request) ? job.error : undefined;
  const message = refusal ?? error;
  useEffect(() => {
    if (refusal !== undefined) form.current?.querySelector('.fault, .other-fault')?.scrollIntoView({ block: 'center' });
  }, [refusal]);
  const submit = (event: Event): void => {
    event.preventDefault();
    setSent(JSON.stringify(request));
    job.start(send);
  };
  return (
    <form ref={form} class="card stack form" onSubmit={submit} aria-label={label} noValidate>
      <Blamed.Provider value={message === undefined ? undefined : blameOf(message, lines)}>{children}</Blamed.Provider>
    </form>
  );
}
