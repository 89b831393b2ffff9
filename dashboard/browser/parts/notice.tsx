import type { ComponentChildren, VNode } from 'preact';
import { inPageWords } from '../../page-words.js';
import type { Loading } from '../api.js';

export function Notice({ kind, children }: { kind: 'error' | 'warning'; children: ComponentChildren }): VNode | null {
  if (!children) return null;
  return (
    <p class={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      <strong>{kind === 'error' ? 'Error:' : 'Note:'}</strong>{' '}
      {typeof children === 'string' ? inPageWords(children) : children}
    </p>
  );
}

export function Warnings({ warnings }: { warnings: readonly string[] }): VNode[] {
  return warnings.map((warning) => (
    <Notice key={warning} kind="warning">
      {warning}
    </Notice>
  ));
}

/** A result, which says so and fades if it is no longer the answer to what the page now asks. `why` is a sentence. */
export function MayBeStale({ why, children }: { why: string | undefined; children: ComponentChildren }): VNode {
  return (
    <>
      <Notice kind="warning">{why && `Out of date. ${why}`}</Notice>
      <div class={why === undefined ? 'stack' : 'stack stale'}>{children}</div>
    </>
  );
}

interface HeadlineProps {
  readonly topic: string;
  readonly title: string;
  readonly warnings?: readonly string[];
  readonly children: ComponentChildren;
}

const LONG_TITLE = 200;

/** What a page opens with. */
export function Headline({ topic, title, warnings = [], children }: HeadlineProps): VNode {
  return (
    <>
      <section class="headline">
        <span class="topic">{topic}</span>
        <h1 class={title.length > LONG_TITLE ? 'long' : undefined}>{title}</h1>
        {children}
      </section>
      <Warnings warnings={warnings} />
    </>
  );
}

/** Shows data once it has come, dimmed while newer data is on its way, or else why it did not come. */
export function Loaded<T>({ from, children }: { from: Loading<T>; children: (data: T) => ComponentChildren }): VNode {
  if (from.error !== undefined) return <Notice kind="error">{from.error}</Notice>;
  return (
    <div class="stack" aria-busy={from.busy}>
      {from.data === undefined ? from.busy && <p class="waiting">Working…</p> : children(from.data)}
    </div>
  );
}
