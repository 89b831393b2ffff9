// What became of the designer's last save, on every page.
import type { VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { withCommas } from '../../../sim/base/numbers.js';
import { listedUpTo } from '../../../sim/reports/format.js';
import type { Save, SavedGame } from '../../server/saves/news.js';
import { post, type SoundRun, useData } from '../api.js';
import { useKept } from '../drafts.js';
import { navigate } from '../location.js';
import { Button } from '../parts/fields.js';
import { useJob } from '../parts/jobs.js';
import { ChosenRun, findListed, runNames } from '../parts/run-menu.js';
import { changeText, dateAndTime } from '../words.js';

/** With no file to watch, it asks only in case the server has been started again with one. */
const POLL_MILLISECONDS = { watching: 700, idle: 10_000 };
/** Most saves are judged sooner than this, and many turn out to be no news. */
const SLOW_MILLISECONDS = 1500;
const CHANGES_IN_SIGHT = 6;

interface Runs {
  readonly runs: readonly SoundRun[];
  /** The chosen run or the latest, if there is any. */
  readonly run: string;
}

export function SavedFiles({ onReload, ...runs }: Runs & { onReload(): void }): VNode {
  const [watching, setWatching] = useState(true);
  const { data } = useData('saved', {}, POLL_MILLISECONDS[watching ? 'watching' : 'idle']);
  const [dismissed, dismiss] = useKept('dismissed save', '');
  const slow = useLasting(data?.reading ?? false, SLOW_MILLISECONDS);
  const shown = useContext(ChosenRun);
  const lastEdition = useRef<string>(undefined);
  useEffect(() => {
    if (data === undefined) return;
    setWatching(data.watching);
    if (lastEdition.current !== undefined) onReload();
    lastEdition.current = data.edition;
  }, [data?.edition]);

  const fault = data?.fault;
  const save = fault || data?.save?.id === dismissed ? undefined : data?.save;
  const isOffered = save ? runToRepeat(save, runs) === shown : false;
  // Jobs are followed view by view, so that someone who has moved on is not taken away: the tray offers the result.
  const view = location.pathname;
  return (
    <section class="saved-files" aria-label="Saved files">
      {slow && (
        <p class="notice" role="status">
          Still trying out what you saved. Until that is done, pages use the files as they were.
        </p>
      )}
      {fault && (
        <div class="notice error" role="alert">
          <p>
            <strong>Your last save is not in use.</strong> Pages keep to the last version that worked until you mend
            this and save again:
          </p>
          <code>{fault}</code>
        </div>
      )}
      {save && <Saved key={`${save.id} ${view}`} save={save} {...runs} onDismiss={() => dismiss(save.id)} />}
      {data?.watching && shown && <Outdated key={`${shown.run} ${view}`} run={shown} offer={!isOffered} />}
    </section>
  );
}

/** Why the run on show is not the game as it now is, if it is not. */
function Outdated({ run, offer }: { run: SoundRun; offer: boolean }): VNode | null {
  const note = useData('outdated', { run: run.run }).data?.note;
  const job = useJob(`as saved ${run.run} ${location.pathname}`);
  const start = (): void => job.start(() => post('run-as-saved', { run: run.run }));
  if (!note) return null;
  return (
    <>
      <div class="notice controls centred" role="status">
        <span>{note}</span>
        {offer && isWhole(run) && (
          <Button text="Run it again with the saved files" disabled={job.busy} onClick={start} />
        )}
      </div>
      {job.status}
    </>
  );
}

/** Whether something has been so for a while. */
function useLasting(isSo: boolean, milliseconds: number): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    if (!isSo) return setLasted(false);
    const timer = setTimeout(setLasted, milliseconds, true);
    return () => clearTimeout(timer);
  }, [isSo]);
  return isSo && lasted;
}

/** Only such a run can be compared game by game. */
const isWhole = ({ status, shard }: SoundRun): boolean => status === 'complete' && shard === null;

/** The chosen run if the save bears on it, or else the latest on which it does. */
function runToRepeat({ games, strategies }: Save, { runs, run }: Runs): SoundRun | undefined {
  const plays = (strategy: string): boolean => strategies.some((file) => strategy.includes(file.replace(/^\.\//, '')));
  const fit = runs
    .filter(isWhole)
    .filter((each) => games.some(({ name }) => name === each.game) || each.strategies.some(plays));
  const chosen = findListed(runs, run);
  return fit.find((each) => each === chosen) ?? fit[0];
}

function Saved({ save, onDismiss, ...runs }: Runs & { save: Save; onDismiss(): void }): VNode {
  const job = useJob(`save ${save.id} ${location.pathname}`, ({ address }) => {
    onDismiss();
    if (address !== null) navigate(address);
  });
  const repeated = runToRepeat(save, runs);
  const start = (): void => job.start(() => post('try-save', { save: save.id, run: repeated?.run }));
  const age = useData('outdated', repeated === undefined ? null : { run: repeated.run });
  const canPlay = repeated !== undefined || save.field !== null;
  return (
    <div class="card">
      <p role="status">
        <strong>{listedUpTo(4, save.files)} saved.</strong> New runs use this version.{' '}
        <span class="muted">{dateAndTime(save.time)}</span>
      </p>
      {save.games.map((game) => (
        <GameChanges key={game.name} game={game} />
      ))}
      <div class="controls centred">
        {canPlay && <Button text="Run before and after" class="primary" disabled={job.busy} onClick={start} />}
        <span class="muted">
          {whatIsPlayed(save, repeated, runs.runs)}
          {!age.busy &&
            age.data?.severalSaves &&
            ' That run is older than your earlier saves too, so their changes will show as well.'}
        </span>
        <Button text="Dismiss" class="quiet" onClick={onDismiss} />
      </div>
      {job.status}
    </div>
  );
}

function whatIsPlayed({ field }: Save, repeated: SoundRun | undefined, runs: readonly SoundRun[]): string {
  if (repeated !== undefined) {
    const edits = repeated.ruleChanges > 0 ? ' Its own rule edits stay, unless you saved over them.' : '';
    return `Uses the seed and entrants of “${runNames(runs).get(repeated.run)}”.${edits}`;
  }
  if (field === null) return 'There is no “before” to compare this with.';
  const who = field.strategies === undefined ? 'the default field' : listedUpTo(4, field.strategies);
  return `No finished run uses this yet, so it plays ${who} in ${field.game}, with the old files and the new.`;
}

function GameChanges({ game: { name, title, formerName, changes, changeCount } }: { game: SavedGame }): VNode {
  const [all, setAll] = useState(false);
  const shown = all ? changes : changes.slice(0, CHANGES_IN_SIGHT);
  const more = `and ${withCommas(changeCount - shown.length)} more`;
  return (
    <>
      {formerName !== null && (
        <p>
          The game’s name went from “{formerName}” to “{name}”, which makes it another game. Runs of “{formerName}”
          still open, but cannot be replayed or compared with new ones unless you change the name back.
        </p>
      )}
      {changeCount === 0 && formerName === null && <p>No value in the rules of {title} changed.</p>}
      {changeCount > 0 && (
        <ul aria-label={`Values changed in ${title}`}>
          {shown.map((change) => (
            <li key={`${change.variant} ${change.key}`}>
              {changeText(change)}
              {change.variant !== undefined && <span class="muted"> in the variant {change.variant}</span>}
            </li>
          ))}
          {shown.length < changeCount && (
            <li class="more">{all ? more : <Button text={more} class="quiet" onClick={() => setAll(true)} />}</li>
          )}
        </ul>
      )}
    </>
  );
}
