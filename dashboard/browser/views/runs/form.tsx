import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RoleEntry } from '../../../../sim/analysis/catalogue.js';
import { counted } from '../../../../sim/analysis/format.js';
import { Chips, Select, TextField } from '../../parts/fields.js';
import type { ViewProps } from '../../view.js';

/** The choices that mean nothing in another mode. */
const BLANK_FIELD = { entrants: '', against: '', seats: '', strategies: undefined as readonly string[] | undefined };

const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

export function RunForm({
  games,
  busy,
  onPlay,
}: Pick<ViewProps, 'games'> & { busy: boolean; onPlay(request: object): void }): VNode {
  const [form, setForm] = useState({
    game: games[0].name,
    mode: '',
    variant: '',
    games: '',
    seed: '',
    name: '',
    ...BLANK_FIELD,
  });
  const update = (changes: Partial<typeof form>): void => setForm((old) => ({ ...old, ...changes }));
  const game = games.find(({ name }) => name === form.game) ?? games[0];
  const mode = game.modes.find(({ name }) => name === form.mode) ?? game.modes[0];
  const strategies = form.strategies ?? [mode.defaultStrategy];
  const field = (key: 'games' | 'seed' | 'name' | 'seats', label: string, hint?: string): VNode => (
    <TextField label={label} hint={hint} value={form[key]} onChange={(value) => update({ [key]: value })} />
  );

  const submit = (event: Event): void => {
    event.preventDefault();
    const typed = (['games', 'seed', 'name', 'seats'] as const).filter((key) => form[key].trim() !== '');
    onPlay({
      game: game.name,
      mode: mode.name,
      entrants: linesOf(form.entrants),
      against: linesOf(form.against),
      strategies,
      rules: linesOf(form.variant),
      ...Object.fromEntries(typed.map((key) => [key, form[key]])),
    });
  };

  return (
    <form class="card stack" onSubmit={submit} aria-label="New run">
      <h2>New run</h2>
      <div class="pair">
        <Select
          label="Game"
          value={game.name}
          choices={games.map(({ name, title }) => [name, title])}
          onChange={(name) => update({ game: name, mode: '', variant: '', ...BLANK_FIELD })}
        />
        <Select
          label="Mode"
          value={mode.name}
          choices={game.modes.map(({ name }) => name)}
          onChange={(name) => update({ mode: name, ...BLANK_FIELD })}
        />
      </div>
      <p class="hint">{mode.description}</p>
      <SideList
        label="Entrants"
        role={mode}
        blank="the default field"
        value={form.entrants}
        onChange={(entrants) => update({ entrants })}
      />
      {mode.opponents && (
        <SideList
          label="Opponents"
          role={mode.opponents}
          blank="all of them"
          value={form.against}
          onChange={(against) => update({ against })}
        />
      )}
      <Chips
        label="Strategies"
        choices={mode.strategies.map(({ name }) => name)}
        value={strategies}
        onChange={(picked) => update({ strategies: picked })}
      />
      <div class="pair">
        {field('games', 'Games', counted(mode.defaultGames, mode.noun))}
        <Select
          label="Rules"
          value={form.variant}
          choices={[['', 'Default'], ...game.variants]}
          onChange={(variant) => update({ variant })}
        />
        {field('name', 'Name', 'optional')}
        {field('seed', 'Seed', 'a fresh one')}
        {mode.seats.min < mode.seats.max && field('seats', 'Seats', `${mode.seats.min} to ${mode.seats.max}`)}
      </div>
      <button type="submit" class="primary" disabled={busy}>
        Start run
      </button>
    </form>
  );
}

interface SideListProps {
  readonly label: string;
  readonly role: RoleEntry;
  /** Who plays if the list is empty. */
  readonly blank: string;
  readonly value: string;
  onChange(value: string): void;
}

/** Sides as on the command line, one a line. */
function SideList({ label, role: { stats, budget, roster }, blank, value, onChange }: SideListProps): VNode {
  const example = ['Name', ...stats.map(({ key }) => `${key}=…`)].join(',');
  const points = budget && ` Stats add up to ${budget.spendAll ? '' : 'at most '}${budget.points}.`;
  return (
    <div class="field">
      <label class="field">
        <span>{label}</span>
        <textarea
          rows={3}
          value={value}
          placeholder={example}
          spellcheck={false}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
      <p class="hint">
        One a line, or none for {blank}.{points}
      </p>
      <div class="chips">
        {roster.map(({ name, build }) => (
          <button
            key={name}
            type="button"
            class="chip"
            title={build}
            onClick={() => onChange([...linesOf(value), name].join('\n'))}
          >
            + {name}
          </button>
        ))}
      </div>
    </div>
  );
}
