// One run in the list, and what can be done with it.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted, listedUpTo, titleOf } from '../../../../sim/reports/format.js';
import { extentNote } from '../../../../sim/runs/run-extent.js';
import type { DamagedSummary } from '../../../../sim/runs/run-list.js';
import { post, type SoundRun, useAction, type ViewProps } from '../../api.js';
import { useKept } from '../../drafts.js';
import { href } from '../../location.js';
import { Button } from '../../parts/fields.js';
import { Notice } from '../../parts/notice.js';
import { RemoveButton } from '../../parts/remove-button.js';
import { ResumeButton } from '../../parts/resume-button.js';
import { dateAndTime } from '../../words.js';

export interface RowActions {
  onRenamed(name: string | null): void;
  onRemoved(): void;
}

export const gameOf = ({ game, mode }: SoundRun, games: ViewProps['games']): string =>
  titleOf(games.find(({ name }) => name === game)?.title ?? game, mode);

interface RowProps extends RowActions, Pick<ViewProps, 'games'> {
  readonly run: SoundRun;
  /** It tells the run from others of its name. */
  readonly title: string;
}

export function RunRow({ run: each, title, games, onRenamed, onRemoved }: RowProps): VNode {
  const { run, name, ruleChanges, firstChanges } = each;
  const [typed, type] = useKept<string | undefined>(`name of ${run}`, undefined);
  const actions = useRef<HTMLDivElement>(null);
  const endRenaming = (): void => {
    type(undefined);
    actions.current?.querySelector<HTMLElement>('.rename')?.focus();
  };
  // A title that tells two runs apart has the date already.
  const isDated = title !== (name ?? run);
  return (
    <li data-run={run}>
      <div class="run-name">
        <a href={href('/findings', { run })}>{title}</a>
        <small>
          {isDated ? '' : `${dateAndTime(each.created)} · `}seed {each.seed}
        </small>
      </div>
      <div>
        {gameOf(each, games)}
        <small>
          {counted(each.entrants - each.opponents, ['entrant', 'entrants'])}
          {each.opponents > 0 && ` against ${each.opponents}`}
          {each.seats > 2 && ` · ${each.seats} seats`} · {listedUpTo(3, each.strategies)}
        </small>
      </div>
      <div>
        {counted(each.games, each.noun)}
        <small class={each.status === 'incomplete' ? 'lacking' : undefined}>{extentNote(each)}</small>
      </div>
      <div class="run-rules">
        {ruleChanges === 0 ? (
          <span class="muted">Default rules</span>
        ) : (
          <strong>{counted(ruleChanges, ['rule', 'rules'])} changed</strong>
        )}
        <small title={firstChanges.join('\n')}>
          {firstChanges.join(', ')}
          {ruleChanges > firstChanges.length && ', …'}
        </small>
      </div>
      <div class="run-actions" ref={actions}>
        <a class="button quiet" href={href('/', { repeat: run, run })} onClick={() => scrollTo(0, 0)}>
          Repeat with changes
        </a>
        {!each.playing && (
          <>
            <Button
              text="Rename"
              class="quiet rename"
              aria-label={`Rename ${title}`}
              onClick={() => type(typed ?? name ?? '')}
            />
            <RemoveButton what={{ run }} name={title} onRemoved={onRemoved} />
          </>
        )}
        <ResumeButton run={each} />
      </div>
      {typed !== undefined && (
        <Renaming run={run} typed={typed} onType={type} onRenamed={onRenamed} onEnd={endRenaming} />
      )}
    </li>
  );
}

interface RenamingProps extends Pick<RowActions, 'onRenamed'> {
  readonly run: string;
  readonly typed: string;
  onType(name: string): void;
  onEnd(): void;
}

function Renaming({ run, typed, onType, onRenamed, onEnd }: RenamingProps): VNode {
  const saving = useAction();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  const save = (event: Event): void => {
    event.preventDefault();
    saving.run(async () => {
      onRenamed((await post('rename', { run, name: typed })).name);
      onEnd();
    });
  };
  return (
    <form class="controls" onSubmit={save} onKeyDown={({ key }) => key === 'Escape' && onEnd()}>
      <label class="field">
        <span>New name</span>
        <input ref={input} value={typed} placeholder="none" onInput={(event) => onType(event.currentTarget.value)} />
      </label>
      <Button type="submit" text="Save name" class="primary" disabled={saving.busy} />
      <Button text="Keep the old one" onClick={onEnd} />
      <Notice kind="error">{saving.error}</Notice>
    </form>
  );
}

const DAMAGE: Readonly<Record<DamagedSummary['damage'], string>> = {
  games: 'Some of its games are lost. Repairing it plays them again.',
  empty: 'It was stopped before it stored anything.',
  newer: 'A newer balancelab made it, and is needed to open it.',
  unreadable: 'Its files have been changed or damaged, and it cannot be opened or repaired here.',
};

export function DamagedRow({ run: each, onRemoved }: RowActions & { run: DamagedSummary }): VNode {
  const { run, name, damage } = each;
  return (
    <li data-run={run} class="damaged">
      <div class="run-name">
        {name ?? run}
        {name !== null && <small>{run}</small>}
      </div>
      <div class="lacking">{DAMAGE[damage]}</div>
      <div class="run-actions">
        <RemoveButton what={{ run }} name={name ?? run} onRemoved={onRemoved} />
        <ResumeButton run={each} />
      </div>
    </li>
  );
}
