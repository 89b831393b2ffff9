import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { isWithin } from '../../../../sim/base/card-lists.js';
import { withCommas } from '../../../../sim/base/numbers.js';
import { shortened } from '../../../../sim/base/suggestions.js';
import type { GameEntry } from '../../../../sim/catalogue/games.js';
import { counted } from '../../../../sim/reports/format.js';
import { blameOf } from '../../../page-words.js';
import { type Data, post, useData, type ViewProps } from '../../api.js';
import { type Draft, useDraft, useKept } from '../../drafts.js';
import { Blamed, Message } from '../../forms/faults.js';
import { DropArea } from '../../forms/inputs.js';
import { splitLine, unquoted } from '../../forms/keys.js';
import { useChosenGame } from '../../forms/setup.js';
import { changed, href, navigate, replaceParam, setParam } from '../../location.js';
import { Button, Select, TextField, UndoAndRedo } from '../../parts/fields.js';
import { useJob } from '../../parts/jobs.js';
import { Loaded, MayBeStale } from '../../parts/notice.js';
import { findListed } from '../../parts/run-menu.js';
import { download, useDownloadName } from '../../parts/table.js';
import { valueText } from '../../words.js';
import { RunChanges } from '../compare/changes.js';
import { type Edits, ORIGINS, RulesEditor } from './editor.js';

type Origin = { readonly run: string } | { readonly study: string } | { readonly game: string };

export function RulesView(props: ViewProps): VNode {
  const { query, games, runs, run } = props;
  const [usual, chooseGame] = useChosenGame(games);
  const study = query.get('study');
  const origin: Origin =
    run !== ''
      ? { run: findListed(runs, run)?.run ?? run }
      : study !== null
        ? { study }
        : { game: query.get('game') ?? usual.name };
  const game = 'game' in origin ? games.find(({ name }) => name === origin.game) : undefined;
  const mode = query.get('mode') ?? game?.modes[0].name;
  const open = (name: string): void => {
    chooseGame(name);
    navigate(href('/rules', { game: name }));
  };
  return (
    <>
      {game && (
        <div class="controls">
          <Select
            label="Game"
            value={game.name}
            choices={games.map(({ name, title }) => [name, title] as const)}
            onChange={open}
          />
          {game.modes.length > 1 && (
            <Select
              label="Mode"
              value={mode ?? ''}
              choices={game.modes.map(({ name }) => name)}
              onChange={setParam('mode')}
            />
          )}
        </div>
      )}
      <Trial key={JSON.stringify(origin)} {...props} origin={origin} game={game} mode={mode} />
    </>
  );
}

/** Edits are kept for each starting point, and shown in the address. Those that an address brings are one more step. */
function useEdits(origin: Origin, query: URLSearchParams): Draft<readonly string[]> {
  const draft = useDraft<readonly string[]>(`edits to ${JSON.stringify(origin)}`, []);
  const written = useRef<string>(undefined);
  useLayoutEffect(() => {
    const inAddress = new URLSearchParams(location.search).getAll('set');
    const isNew = inAddress.length > 0 && JSON.stringify(inAddress) !== written.current;
    written.current = JSON.stringify(isNew ? inAddress : draft.value);
    if (isNew) draft.set(inAddress);
    else if (JSON.stringify(inAddress) !== written.current) replaceParam('set')(draft.value);
  }, [JSON.stringify(query.getAll('set')), draft.value]);
  return draft;
}

function Trial({
  query,
  games,
  runs,
  origin,
  game,
  mode,
}: ViewProps & { origin: Origin; game: GameEntry | undefined; mode: string | undefined }): VNode {
  const draft = useEdits(origin, query);
  const set = draft.value;
  const edits: Edits = new Map(set.map(splitLine));
  const start = useData('rules', origin);
  const edited = useData('rules', set.length === 0 ? null : { ...origin, set });
  const current = set.length === 0 ? start : edited;
  // The sheet stays in sight while an edit is refused, so that it can be put right.
  const lastGood = useRef<Data<'rules'>>(undefined);
  lastGood.current = current.data ?? lastGood.current;

  const listed = 'run' in origin ? findListed(runs, origin.run) : undefined;
  const study = useData('study', 'study' in origin ? origin : null).data;
  const modes = (game ?? games.find(({ name }) => name === study?.game))?.modes;
  const usual = listed
    ? listed.games || listed.plannedGames
    : modes?.find(({ name }) => name === (study?.mode ?? mode))?.defaultGames;
  const [count, setCount] = useKept(
    `games for ${JSON.stringify(origin)} ${mode}`,
    usual === undefined ? '' : withCommas(usual),
  );
  // One seed for every trial of a game's defaults, so that all can share one "before".
  const [seed, keepSeed] = useKept('seed of trials', Math.floor(Math.random() * 1e9));
  useEffect(() => keepSeed(seed), []);

  const job = useJob(`trial of ${JSON.stringify(origin)}`, ({ runs: [before, after] }) =>
    navigate(changed({ before, after })),
  );
  const request = { ...origin, ...(game && { mode, seed }), games: count, set };
  const sent = useRef<string>(undefined);
  const submit = (event: Event): void => {
    event.preventDefault();
    sent.current = JSON.stringify(request);
    job.start(() => post('trial', request));
  };
  const error = edited.error ?? (sent.current === JSON.stringify(request) ? job.error : undefined);
  const blame = error === undefined ? undefined : blameOf(error, { set });

  const file = `${useDownloadName(`${start.data?.game}-rules`)}.yaml`;
  const save = (): void => current.data && download(file, current.data.file);
  const load = async (dropped: object): Promise<string[]> => {
    const read = await post('read-rules', { ...origin, set, file: dropped });
    draft.set(read.set);
    return read.notes;
  };
  const [before, after] = [query.get('before'), query.get('after')];
  return (
    <Blamed.Provider value={blame}>
      {before !== null && after !== null && (
        <Result
          before={before}
          after={after}
          rules={edited.error === undefined ? lastGood.current?.rules : null}
          mode={game && mode}
          worths={'run' in origin ? worthsLink(origin.run, set, start.data) : undefined}
        />
      )}
      <Loaded from={start}>
        {(sheet) => (
          <DropArea text="Load a rules file…" read={load}>
            {(picker) => (
              <>
                <section class="headline">
                  <h1>{sheet.title}: the rules in force</h1>
                  <p>
                    Type over any value, then run before and after to see whether it helps.{' '}
                    {study && "The entrants and seed are the study's. "}
                    {sheet.caveat}
                  </p>
                </section>
                <div class="controls centred">
                  {Object.entries(ORIGINS).map(([whose, words]) => (
                    <span key={whose} class={`rule ${whose}`}>
                      {words}
                    </span>
                  ))}
                  {picker}
                </div>
                <RulesEditor
                  start={sheet}
                  sheet={lastGood.current ?? sheet}
                  edits={edits}
                  onEdit={(next, typingIn) =>
                    draft.set(
                      [...next].map((pair) => pair.join('=')),
                      typingIn,
                    )
                  }
                />
              </>
            )}
          </DropArea>
        )}
      </Loaded>
      <form class="dock" onSubmit={submit} aria-label="Try the changes">
        <Message words={blame?.words} class="dock-fault" />
        <EditList draft={draft} start={start.data} />
        <div class="controls">
          <strong role="status">
            {set.length === 0 ? 'Edit a value to try it' : counted(set.length, ['edit', 'edits'])}
          </strong>
          <TextField label="Games" value={count} onChange={setCount} />
          <Button
            type="submit"
            text="Run before and after"
            class="primary"
            disabled={set.length === 0 || job.busy || edited.error !== undefined}
          />
          <Button
            text="Download rules file"
            disabled={current.busy || current.error !== undefined || !current.data?.changes.length}
            onClick={save}
          />
          <UndoAndRedo draft={draft} />
          <Button text="Clear" disabled={set.length === 0} onClick={() => draft.set([])} />
        </div>
      </form>
    </Blamed.Provider>
  );
}

function EditList({
  draft,
  start,
}: {
  draft: Draft<readonly string[]>;
  start: Data<'rules'> | undefined;
}): VNode | null {
  const chip = (line: string, place: number): VNode => {
    const [key, value] = splitLine(line);
    const was = start?.values.find((each) => each.key === key);
    const words = /^[[{]/.test(value)
      ? `${key}: replaced`
      : `${key}: ${was ? `${shortened(valueText(was.value))} → ` : ''}${shortened(unquoted(value))}`;
    return (
      <Button
        key={key}
        text={`${words} ×`}
        class="chip"
        title="Take this edit back"
        onClick={() => draft.set(draft.value.toSpliced(place, 1))}
      />
    );
  };
  return draft.value.length === 0 ? null : <div class="chips edits">{draft.value.map(chip)}</div>;
}

/** A study of what the edits do to the worths of any cards that they touch. */
function worthsLink(run: string, set: readonly string[], start: Data<'rules'> | undefined): string | undefined {
  const lists = (start?.cardLists ?? []).filter((list) => set.some((line) => isWithin(splitLine(line)[0], list)));
  return lists.length === 0
    ? undefined
    : href('/studies', { kind: 'compare', run, toSet: set, worth: lists.map(({ key }) => `${key}.*`) });
}

interface ResultProps {
  readonly before: string;
  readonly after: string;
  /** As they are edited now: `null` if that is not allowed, and absent until it is known. */
  readonly rules: unknown;
  /** The mode that a trial would play, if it can be chosen. */
  readonly mode: string | undefined;
  readonly worths: string | undefined;
}

function Result({ before, after, rules, mode, worths }: ResultProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const { data: tried, busy } = useData('plan', { run: after });
  useEffect(() => {
    box.current?.scrollIntoView({ block: 'start' });
  }, [after]);
  const known = tried !== undefined && !busy && rules !== undefined;
  const differs =
    known && (JSON.stringify(tried.rules) !== JSON.stringify(rules) || tried.mode !== (mode ?? tried.mode));
  return (
    <div ref={box} class="results stack">
      <MayBeStale
        why={
          differs
            ? 'This trial was not of the rules and mode as they are below. Run before and after again.'
            : undefined
        }
      >
        <div class="controls centred">
          <a class="button" href={href('/findings', { run: after })}>
            See the findings under the new rules
          </a>
          {worths && (
            <>
              <a class="button" href={worths}>
                Compare the cards’ worths
              </a>
              <span class="hint">A card that any side can take may change its worth, and no score.</span>
            </>
          )}
        </div>
        <RunChanges before={before} after={after} />
      </MayBeStale>
    </div>
  );
}
