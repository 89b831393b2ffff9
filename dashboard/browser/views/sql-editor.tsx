import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { offsetsOf, splitPlace } from '../../../sim/base/text-place.js';
import { capitalised } from '../../../sim/reports/format.js';
import { Notice } from '../parts/notice.js';

/** A pause this long in the typing ends a step of Undo. */
const PAUSE_MILLISECONDS = 1500;

export interface Fault {
  /** The query as it was run. */
  readonly sql: string;
  readonly message: string;
}

interface EditorProps {
  readonly sql: string;
  readonly fault: Fault | undefined;
  /** Changes with the same `step` are undone together. */
  onChange(sql: string, step: string): void;
  onRun(): void;
}

export function Editor({ sql, fault, onChange, onRun }: EditorProps): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const typing = useRef({ began: 0, last: 0 });
  useEffect(() => {
    const place = fault?.sql === sql ? splitPlace(fault.message).place : undefined;
    if (place === undefined) return;
    box.current?.focus();
    box.current?.setSelectionRange(...offsetsOf(sql, place));
  }, [fault]);
  const edit = (text: string): void => {
    const [now, { began, last }] = [Date.now(), typing.current];
    // Pasting, or typing over a selection, must not take what was just typed with it.
    const goesOn = Math.abs(text.length - sql.length) === 1 && now - last < PAUSE_MILLISECONDS;
    typing.current = { began: goesOn ? began : Math.max(now, began + 1), last: now };
    onChange(text, `${typing.current.began}`);
  };
  return (
    <>
      <textarea
        ref={box}
        class="code"
        aria-label="Query"
        aria-invalid={fault?.sql === sql}
        rows={7}
        spellcheck={false}
        value={sql}
        onInput={(event) => edit(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && onRun()}
      />
      {fault && <FaultNotice {...fault} />}
    </>
  );
}

/** Without the names of the parts of DuckDB. */
export const plainCause = (message: string): string =>
  capitalised(message.replace(/^SQL: ((Parser|Binder|Catalog|INTERRUPT) Error: )?/, ''));

/** It quotes the line as it was run, so it still makes sense while the query is being put right. */
function FaultNotice({ sql, message }: Fault): VNode {
  const { cause, place } = splitPlace(message);
  const words = plainCause(cause);
  if (place === undefined) return <Notice kind="error">{words}</Notice>;
  const line = sql.split('\n')[place.line - 1] ?? '';
  const [start, end] = offsetsOf(line, { ...place, line: 1 });
  return (
    <Notice kind="error">
      Line {place.line}, column {place.from}: {words}
      <code class="faulty-line">
        {line.slice(0, start)}
        <mark>{line.slice(start, end) || ' '}</mark>
        {line.slice(end)}
      </code>
    </Notice>
  );
}
