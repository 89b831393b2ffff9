// The part of a form that says what to play: the game, its entrants, their strategies and the rules.
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { GameEntry, ModeEntry } from '../../../sim/catalogue/games.js';
import { counted } from '../../../sim/reports/format.js';
import type { QuickOdds, QuickScore } from '../../../sim/runs/quick-odds.js';
import { blameOf, inPageWords } from '../../page-words.js';
import { fieldOf, type Opposition, type Setup, specOfRow, unmistakable } from '../../setup.js';
import { type Answer, post, useAction, useAnswer, useData } from '../api.js';
import { useKept } from '../drafts.js';
import { Button, Chips, Select, TextField } from '../parts/fields.js';
import { AddRows, type EntrantsProps, EntrantTable } from './entrants.js';
import { Fault, Message } from './faults.js';
import { type Change, DropArea, Entry } from './inputs.js';
import { KeyRows, rulesKeys, settled } from './keys.js';

/** The game that forms start from: the last one picked, or else the designer's own. */
export function useChosenGame(games: readonly GameEntry[]): [GameEntry, (name: string) => void] {
  const usual = games.find(({ isOwn }) => isOwn) ?? games[0];
  const [name, choose] = useKept(`game, of ${usual.name}`, usual.name);
  return [games.find((game) => game.name === name) ?? usual, choose];
}

/** Those of some fields that are filled in. */
export const filledIn = (fields: Readonly<Record<string, string | undefined>>): object =>
  Object.fromEntries(Object.entries(fields).filter(([, text = '']) => text.trim() !== ''));

export type Cast = ReturnType<typeof useCast>;

/** What a setup asks for. With `asSpecs` it is as a study must have it, without teams' names. */
export function useCast(game: GameEntry, setup: Setup, asSpecs = false) {
  const mode = game.modes.find(({ name }) => name === setup.mode) ?? game.modes[0];
  const rules = {
    game: game.name,
    mode: mode.name,
    rules: [setup.variant].filter(Boolean),
    set: setup.set.map(settled),
  };
  const roles = useAnswer('roles', rules);
  const strategies = setup.strategies[mode.name] ?? [mode.defaultStrategy];
  const sides = setup.entrants.reduce((count, { strategy }) => count + (strategy ? 1 : strategies.length || 1), 0);
  const likely = setup.against.length > 0 ? 'listed' : sides > 0 && sides < mode.seats.min ? 'usual' : 'themselves';
  const opposition: Opposition = mode.opponents
    ? 'listed'
    : mode.seats.max === 1
      ? 'themselves'
      : (setup.opposition ?? likely);
  const met = { themselves: [], usual: roles.data?.against.usualField ?? [], listed: setup.against }[opposition];
  const lines = {
    entrants: setup.entrants.map(specOfRow),
    against: met.map((row) => specOfRow(unmistakable(row, setup))),
    set: rules.set,
  };
  const request = {
    ...rules,
    ...(asSpecs ? { entrants: lines.entrants } : fieldOf(setup)),
    against: lines.against,
    strategies,
    ...filledIn({ seats: setup.seats[mode.name], stepLimit: setup.stepLimit }),
  };
  const odds = useAnswer('odds', setup.entrants.length > 0 && roles.data !== undefined ? request : null);
  return {
    game,
    mode,
    rules,
    roles: roles.data,
    strategies,
    opposition,
    request,
    lines,
    odds,
    asSpecs,
    /** The usual field is that of the rules, which have just changed. */
    isUnsettled: opposition === 'usual' && roles.busy,
    error: roles.error ?? odds.error,
  };
}

export interface SetupProps {
  readonly cast: Cast;
  readonly setup: Setup;
  onChange: Change<Setup>;
}

export function GameFields({
  games,
  onGame,
  cast: { game, mode },
  setup,
  onChange,
}: SetupProps & { games: readonly GameEntry[]; onGame(name: string): void }): VNode {
  return (
    <>
      <Select
        label="Game"
        value={game.name}
        choices={games.map(({ name, title }) => [name, title] as const)}
        onChange={onGame}
      />
      {game.modes.length > 1 && (
        <Select
          label="Mode"
          value={mode.name}
          choices={game.modes.map(({ name }) => name)}
          onChange={(name) => onChange({ ...setup, mode: name })}
        />
      )}
    </>
  );
}

export function SeatsField({ cast: { mode }, setup, onChange }: SetupProps): VNode | null {
  const { min, max, default: usual } = mode.seats;
  const set = (seats: string): void => onChange({ ...setup, seats: { ...setup.seats, [mode.name]: seats } }, 'seats');
  return min === max ? null : (
    <Entry
      of="seats"
      label={`Players, ${min} to ${max}`}
      hint={String(usual)}
      value={setup.seats[mode.name] ?? ''}
      onChange={set}
    />
  );
}

const OPPOSITIONS: readonly (readonly [Opposition, string])[] = [
  ['themselves', 'Each other'],
  ['usual', 'The usual field'],
  ['listed', 'Opponents that I list'],
];

/** The entrants, whom they meet, how they play, and under what rules. */
export function CastFields(props: SetupProps): VNode {
  const { cast, setup, onChange } = props;
  const { mode, roles, opposition } = cast;
  const opponents: EntrantsProps | undefined = roles && {
    of: 'against',
    noun: 'opponent',
    role: roles.against,
    strategies: (mode.opponents ?? mode).strategies.map(({ name }) => name),
    rows: setup.against,
    onChange: (against, typingIn) => onChange({ ...setup, against, opposition }, typingIn),
  };
  return (
    <>
      <Entrants {...props} />
      <section class="part" aria-label="Opponents">
        {!mode.opponents && mode.seats.max > 1 && (
          <div class="controls">
            <Select
              label="They play against"
              value={opposition}
              choices={OPPOSITIONS}
              onChange={(picked) => onChange({ ...setup, opposition: picked as Opposition })}
            />
          </div>
        )}
        {opposition === 'listed' && opponents && (
          <>
            <h3>Opponents</h3>
            {setup.against.length === 0 && (
              <p class="hint">
                {mode.opponents ? 'All the usual ones.' : 'None yet, so the entrants play each other.'}
              </p>
            )}
            <EntrantTable {...opponents} />
            <div class="controls">
              <AddRows {...opponents} />
            </div>
          </>
        )}
        <Fault of="against" />
        <Strategies {...props} />
      </section>
      <Rules {...props} />
    </>
  );
}

/** Each row has a score for every strategy that it plays. */
function scoresByRow({ entrants }: Setup, strategies: readonly string[], odds: QuickOdds | undefined): QuickScore[][] {
  const left = [...(odds?.scores ?? [])];
  const scores = entrants.map(({ strategy }) => left.splice(0, strategy ? 1 : strategies.length || 1));
  // Those of a longer or shorter table would stand beside the wrong rows.
  return left.length > 0 || scores.some(({ length }) => length === 0) ? [] : scores;
}

function oddsNote({ data, busy, error }: Cast['odds'], { noun }: ModeEntry, opposition: Opposition): string {
  if (error !== undefined) return 'Scores return once this can be played.';
  if (data === undefined || busy) return 'Playing…';
  const whom = { themselves: 'this field', usual: 'the usual field', listed: 'the opponents' }[opposition];
  const unfinished =
    data.unfinished > 0 ? ` ${counted(data.unfinished, noun)} did not finish, and scored nothing.` : '';
  return (
    data.lack ??
    `A first look, from ${counted(data.games, noun)} against ${whom}, with 95% ranges. Score is the share won, with draws split.${unfinished}`
  );
}

/** For a change that comes late, as from a file. It keeps what has been typed meanwhile. */
function useAmending(props: SetupProps): (changesTo: (setup: Setup) => Partial<Setup>) => void {
  const latest = useRef(props);
  latest.current = props;
  const { game } = props.cast;
  return (changesTo) => {
    // If another game has been picked since, the change is still this one's.
    const { setup, onChange } = latest.current.cast.game.name === game.name ? latest.current : props;
    onChange({ ...setup, ...changesTo(setup) });
  };
}

function Entrants(props: SetupProps): VNode {
  const { cast, setup, onChange } = props;
  const amend = useAmending(props);
  const { mode, roles, rules, odds, strategies, asSpecs } = cast;
  const [count, setCount] = useState('10');
  const sampling = useAction();
  if (roles === undefined) return <section class="part" />;
  const table: EntrantsProps = {
    of: 'entrants',
    noun: 'entrant',
    role: roles.field,
    strategies: mode.strategies.map(({ name }) => name),
    rows: setup.entrants,
    namesTeams: !asSpecs,
    odds: { scores: scoresByRow(setup, strategies, odds.data), stale: odds.busy || odds.error !== undefined },
    onChange: (entrants, typingIn) =>
      onChange({ ...setup, entrants, further: entrants.length > 0 ? setup.further : undefined }, typingIn),
  };
  const sample = async (): Promise<void> => {
    const rows = await post('sample', { ...rules, sample: count });
    amend(({ entrants }) => ({ entrants: [...entrants, ...rows] }));
  };
  const load = async (file: object): Promise<string[]> => {
    const { entrants, further, notes } = await post('read-roster', { ...rules, file });
    const loaded = { ...setup, entrants, further };
    amend(() => ({ entrants, further }));
    const lost =
      asSpecs && 'sides' in fieldOf(loaded) ? ["A study keeps no teams' names or further keys; a run does."] : [];
    return [...notes, ...lost];
  };
  const { usualField, stats, traits } = roles.field;
  const further = Object.keys(setup.further ?? {});
  return (
    <DropArea text="Load a roster…" read={load} class="part">
      {(picker) => (
        <>
          <h3>Entrants</h3>
          {setup.entrants.length === 0 && (
            <p class="hint">
              {usualField.length > 0
                ? 'The usual field, unless you add your own.'
                : 'This game has no usual field, so add some.'}
            </p>
          )}
          <EntrantTable {...table} />
          {setup.entrants.length > 0 && (
            <p class="hint" role="status">
              {oddsNote(odds, mode, cast.opposition)}
            </p>
          )}
          {further.length > 0 && !asSpecs && (
            <p class="hint">
              Kept from the roster file: {further.join(', ')}.{' '}
              <Button text="Drop" class="quiet" onClick={() => onChange({ ...setup, further: undefined })} />
            </p>
          )}
          <Fault of="entrants" />
          <div class="controls">
            <AddRows {...table} />
            {stats.length + traits.length > 0 && (
              <span class="joined">
                <input
                  type="number"
                  min={1}
                  aria-label="Random builds"
                  value={count}
                  onInput={(event) => setCount(event.currentTarget.value)}
                />
                <Button text="Add random builds" disabled={sampling.busy} onClick={() => sampling.run(sample)} />
              </span>
            )}
            {picker}
          </div>
          <Message words={sampling.error && blameOf(sampling.error).words} class="file-fault" />
        </>
      )}
    </DropArea>
  );
}

function Strategies({ cast: { mode, strategies }, setup, onChange }: SetupProps): VNode {
  const set: Change<readonly string[]> = (picked, typingIn) =>
    onChange({ ...setup, strategies: { ...setup.strategies, [mode.name]: picked } }, typingIn);
  const nameIn = (strategy: string): string => strategy.split(':')[0];
  const pick = (names: readonly string[]): void =>
    set([
      ...strategies.filter((each) => names.includes(nameIn(each))),
      ...names.filter((name) => !strategies.map(nameIn).includes(name)),
    ]);
  const isUnused = setup.entrants.length > 0 && setup.entrants.every(({ strategy }) => strategy !== '');
  const explained = (strategy: string, place: number): VNode => {
    const [name, ...given] = strategy.split(':');
    const { description = '', parameters = {} } = mode.strategies.find((each) => each.name === name) ?? {};
    const keys = Object.keys(parameters);
    const values = new Map(
      given.map((text, at) => (text.includes('=') ? (text.split('=') as [string, string]) : [keys[at], text])),
    );
    const change = (key: string) => (value: string) => {
      const written = [...new Map(values).set(key, value.trim())]
        .filter(([, text]) => text !== '')
        .map((pair) => pair.join('='));
      set(strategies.with(place, [name, ...written].join(':')), `${name}.${key}`);
    };
    return (
      <div key={place} class="controls centred">
        <p class="hint">
          <strong>{name}</strong>: {inPageWords(description)}
        </p>
        {keys.map((key) => (
          <TextField
            key={key}
            label={`${name} ${key}`}
            hint={String(parameters[key].default)}
            value={values.get(key) ?? ''}
            onChange={change(key)}
          />
        ))}
      </div>
    );
  };
  return (
    <>
      <Chips
        label="Strategies: each entrant plays once with each"
        choices={[...new Set([...mode.strategies.map(({ name }) => name), ...strategies.map(nameIn)])]}
        value={strategies.map(nameIn)}
        onChange={pick}
      />
      {isUnused && <p class="hint">Every entrant has a strategy of its own, so these are not used.</p>}
      {strategies.map(explained)}
      <Fault of="strategies" />
    </>
  );
}

function Rules(props: SetupProps): VNode | null {
  const {
    cast: { game, rules },
    setup,
    onChange,
  } = props;
  const amend = useAmending(props);
  const { data: sheet } = useData('rules', { game: game.name });
  const load = async (file: object): Promise<string[]> => {
    const { set, notes }: Answer<'read-rules'> = await post('read-rules', {
      game: game.name,
      variant: setup.variant || undefined,
      set: rules.set,
      file,
    });
    amend(() => ({ set }));
    return notes;
  };
  if (sheet === undefined || sheet.values.length === 0) return null;
  return (
    <DropArea text="Load a rules file…" read={load} class="part">
      {(picker) => (
        <>
          <h3>Rules</h3>
          <KeyRows
            of="set"
            noun="change"
            keys={rulesKeys(sheet)}
            lines={setup.set}
            onChange={(set, typingIn) => onChange({ ...setup, set }, typingIn)}
          >
            {game.variants.length > 0 && (
              <div class="bare">
                <Select
                  label="Variant"
                  none="No variant"
                  choices={game.variants}
                  value={setup.variant}
                  onChange={(variant) => onChange({ ...setup, variant })}
                />
              </div>
            )}
            {picker}
          </KeyRows>
        </>
      )}
    </DropArea>
  );
}
