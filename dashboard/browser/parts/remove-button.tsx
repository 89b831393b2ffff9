import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { post, useAction } from '../api.js';
import { Button } from './fields.js';
import { Notice } from './notice.js';

interface RemoveProps {
  /** By its whole id. */
  readonly what: { readonly run: string } | { readonly study: string };
  /** What the page calls it. */
  readonly name: string;
  onRemoved(): void;
}

/** Removes a stored run or study, once the designer has confirmed it. */
export function RemoveButton(props: RemoveProps): VNode {
  // What is asked about is fixed at the click, since the list may shift beneath the question.
  const [asked, ask] = useState<RemoveProps>();
  return (
    <>
      <Button text="Remove" class="quiet" aria-label={`Remove ${props.name}`} onClick={() => ask(props)} />
      {asked && <Confirmation {...asked} onClose={() => ask(undefined)} />}
    </>
  );
}

function Confirmation({ what, name, onRemoved, onClose }: RemoveProps & { onClose(): void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const removing = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  const remove = async (): Promise<void> => {
    await post('remove', what);
    close();
    onRemoved();
  };
  const [kind, loss] = 'run' in what ? ['run', 'Its games are'] : ['study', 'Its result is'];
  return (
    <dialog ref={dialog} class="confirmation" aria-label={`Remove this ${kind}?`} onClose={onClose}>
      <div class="stack">
        <h2>Remove this {kind}?</h2>
        <p>
          <strong>{name}</strong>
        </p>
        <p class="muted">{loss} deleted, and this cannot be undone.</p>
        <Notice kind="error">{removing.error}</Notice>
        <div class="controls">
          <Button text="Keep it" onClick={close} />
          <Button
            text={`Remove the ${kind}`}
            class="danger"
            disabled={removing.busy}
            onClick={() => removing.run(remove)}
          />
        </div>
      </div>
    </dialog>
  );
}
