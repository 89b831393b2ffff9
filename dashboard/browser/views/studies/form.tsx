// The form that starts a study, of the chosen run or else of a game.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { GameEntry } from '../../../../sim/catalogue/games.js';
import { sharedOptions } from '../../../../sim/studies/command.js';
import { BLANK_SETUP, type Setup } from '../../../setup.js';
import { post, useAnswer, type ViewProps } from '../../api.js';
import { type Draft, useDraft } from '../../drafts.js';
import { JobForm, OtherFault } from '../../forms/faults.js';
import { Entry } from '../../forms/inputs.js';
import { settled } from '../../forms/keys.js';
import { type Cast, CastFields, filledIn, GameFields, SeatsField, useCast, useChosenGame } from '../../forms/setup.js';
import { changed, navigate } from '../../location.js';
import { Button, UndoAndRedo } from '../../parts/fields.js';
import { useJob } from '../../parts/jobs.js';
import { findListed } from '../../parts/run-menu.js';
import type { FieldsProps, StudyPage } from './page.js';

interface Typed {
  /** For a study of a game. */
  readonly setup: Setup;
  readonly texts: Readonly<Record<string, string>>;
  readonly lists: Readonly<Record<string, readonly string[]>>;
}

const BLANK: Typed = { setup: BLANK_SETUP, texts: {}, lists: {} };

type Props = ViewProps & { readonly page: StudyPage };

export function StudyForm(props: Props): VNode {
  const { page, games, runs, run, query } = props;
  const [usual, chooseGame] = useChosenGame(games);
  const listed = findListed(runs, run);
  const name = listed?.game ?? query.get('game') ?? usual.name;
  const game = games.find((each) => each.name === name);
  const draft = useDraft(`${page.command.name} of ${name}`, BLANK);
  useListsInAddress(page, query, draft);
  if (run !== '' || game === undefined) {
    return (
      <Form
        key={run}
        page={page}
        draft={draft}
        game={game}
        source={run === '' ? { play: { game: name } } : { run }}
        seed={listed?.seed}
      >
        <p class="hint">The entrants and rules are those of the run above.</p>
      </Form>
    );
  }
  const pickGame = (picked: string): void => {
    chooseGame(picked);
    navigate(changed({ game: undefined }), { replace: true });
  };
  return <FormOfGame key={name} page={page} draft={draft} game={game} games={games} onGame={pickGame} />;
}

/**
 * A link may fill in the mode and the lists. That is one step, which Undo takes back, so they then leave the address.
 */
function useListsInAddress({ command }: StudyPage, query: URLSearchParams, draft: Draft<Typed>): void {
  const given = sharedOptions(command).flatMap(([key, { type }]) =>
    type === 'list' && query.has(key) ? [[key, query.getAll(key)] as const] : [],
  );
  useLayoutEffect(() => {
    if (given.length === 0 && !query.has('mode')) return;
    const { setup, lists } = draft.value;
    draft.set({
      ...draft.value,
      setup: { ...setup, mode: query.get('mode') ?? setup.mode },
      lists: given.length > 0 ? Object.fromEntries(given) : lists,
    });
    navigate(changed({ ...Object.fromEntries(given.map(([key]) => [key, undefined])), mode: undefined }), {
      replace: true,
    });
  }, [JSON.stringify(given), query.get('mode')]);
}

interface FormProps {
  readonly page: StudyPage;
  readonly draft: Draft<Typed>;
  readonly game: GameEntry | undefined;
  readonly source: { readonly run?: string; readonly play?: object };
  readonly cast?: Cast;
  readonly seed?: number | undefined;
  readonly children: ComponentChildren;
}

function FormOfGame({
  games,
  onGame,
  ...props
}: Pick<FormProps, 'page' | 'draft'> &
  Pick<ViewProps, 'games'> & { game: GameEntry; onGame(name: string): void }): VNode {
  const { draft, game } = props;
  const { setup } = draft.value;
  const cast = useCast(game, setup, true);
  const parts = {
    cast,
    setup,
    onChange: (next: Setup, typingIn?: string) => draft.set({ ...draft.value, setup: next }, typingIn),
  };
  return (
    <Form {...props} source={{ play: cast.request }} cast={cast}>
      <div class="controls top-aligned">
        <GameFields {...parts} games={games} onGame={onGame} />
        <SeatsField {...parts} />
      </div>
      <CastFields {...parts} />
    </Form>
  );
}

function Form({ page, draft, game, source, cast, seed, children }: FormProps): VNode {
  const { command, Fields } = page;
  const job = useJob(`study ${command.name}`);
  const subject = useAnswer('subject', source);
  const [filling, setFilling] = useState(false);
  const typed = draft.value;
  const text: FieldsProps['text'] = (key) => ({
    value: typed.texts[key] ?? '',
    onChange: (value) => draft.set({ ...typed, texts: { ...typed.texts, [key]: value } }, String(key)),
  });
  const list: FieldsProps['list'] = (key) => ({
    lines: typed.lists[key] ?? [],
    onChange: (lines, typingIn) => draft.set({ ...typed, lists: { ...typed.lists, [key]: lines } }, typingIn),
  });
  const listKeys = sharedOptions(command).flatMap(([key, { type }]) =>
    type === 'list' || type === 'rules' ? key : [],
  );
  const lists = Object.fromEntries(listKeys.map((key) => [key, (typed.lists[key] ?? []).map(settled)]));
  const { games, seed: typedSeed, ...own } = typed.texts;
  const request = {
    kind: command.name,
    ...source,
    play: { ...source.play, ...filledIn({ games, seed: typedSeed }) },
    options: { ...lists, ...filledIn(own) },
  };
  return (
    <JobForm
      label="New study"
      job={job}
      request={request}
      lines={{ ...cast?.lines, ...lists }}
      error={cast?.error ?? subject.error}
      send={() => post('study', request)}
    >
      <header>
        <h1>{page.question}</h1>
        <UndoAndRedo draft={draft} />
        <Button
          text="Clear"
          disabled={JSON.stringify(typed) === JSON.stringify(BLANK)}
          onClick={() => draft.set(BLANK)}
        />
      </header>
      <p class="muted">{page.about}</p>
      {children}
      {Fields && subject.data && (
        <Fields game={game} source={source} subject={subject.data} text={text} list={list} onBusy={setFilling} />
      )}
      <div class="controls top-aligned part">
        <Entry of="games" label={page.games.label} hint={page.games.hint ?? 'the default'} {...text('games')} />
        {command.precision !== undefined && (
          <Entry of="precision" label="Or a precision" hint="such as 0.5%" {...text('precision')} />
        )}
        <Entry of="seed" label="Seed" hint={seed === undefined ? 'a fresh one' : String(seed)} {...text('seed')} />
      </div>
      <OtherFault />
      <div class="controls">
        <Button
          type="submit"
          text={page.action}
          class="primary"
          disabled={job.busy || filling || cast?.isUnsettled || (subject.data === undefined && subject.busy)}
        />
      </div>
    </JobForm>
  );
}
