import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameEntry, RoleEntry } from '../../../sim/catalogue/games.js';
import { Button, Chips, type FieldProps, LinesField, linesOf, Select, TextField } from './fields.js';

/** The choices that mean nothing in another mode. */
const BLANK_FIELD = { entrants: '', against: '', seats: '', strategies: undefined as readonly string[] | undefined };

const BLANK_FORM = { game: '', mode: '', variant: '', games: '', precision: '', seed: '', name: '' };

type Typed = 'games' | 'precision' | 'seed' | 'name' | 'seats';

/** The fields that say what to play, for a form to lay out. */
export function usePlayForm(games: readonly GameEntry[]) {
  const [form, setForm] = useState({ ...BLANK_FORM, ...BLANK_FIELD });
  const update = (changes: Partial<typeof form>): void => setForm((old) => ({ ...old, ...changes }));
  const game = games.find(({ name }) => name === form.game) ?? games[0];
  const mode = game.modes.find(({ name }) => name === form.mode) ?? game.modes[0];
  const strategies = form.strategies ?? [mode.defaultStrategy];
  const bound = (key: Exclude<keyof typeof form, 'strategies'>): Omit<FieldProps<string>, 'label'> => ({
    value: form[key],
    onChange: (value) => update({ [key]: value }),
  });
  const field = (key: Typed, label: string, hint?: string): VNode => (
    <TextField label={label} hint={hint} {...bound(key)} />
  );
  /** Those of these fields that are filled in. */
  const typed = (...keys: Typed[]): object =>
    Object.fromEntries(keys.filter((key) => form[key].trim() !== '').map((key) => [key, form[key]]));

  /** All but the name and the precision. */
  const request = {
    game: game.name,
    mode: mode.name,
    entrants: linesOf(form.entrants),
    against: linesOf(form.against),
    strategies,
    rules: linesOf(form.variant),
    ...typed('games', 'seed', 'seats'),
  };
  const titles = games.map(({ name, title }) => [name, title] as const);
  const pickGame = (name: string): void => update({ game: name, mode: '', variant: '', ...BLANK_FIELD });
  const pickMode = (name: string): void => update({ mode: name, ...BLANK_FIELD });
  const cast = (
    <>
      <div class="pair">
        <Select label="Game" value={game.name} choices={titles} onChange={pickGame} />
        <Select label="Mode" value={mode.name} choices={game.modes.map(({ name }) => name)} onChange={pickMode} />
      </div>
      <p class="hint">{mode.description}</p>
      <SideList label="Entrants" role={mode} blank="the default field" {...bound('entrants')} />
      {mode.opponents && <SideList label="Opponents" role={mode.opponents} blank="all of them" {...bound('against')} />}
      <Chips
        label="Strategies"
        choices={mode.strategies.map(({ name }) => name)}
        value={strategies}
        onChange={(picked) => update({ strategies: picked })}
      />
    </>
  );
  const rules = <Select label="Rules" none="Default" choices={game.variants} {...bound('variant')} />;
  const seats = mode.seats.min < mode.seats.max && field('seats', 'Seats', `${mode.seats.min} to ${mode.seats.max}`);
  return { game, mode, request, cast, rules, seats, field, typed };
}

interface SideListProps extends FieldProps<string> {
  readonly role: RoleEntry;
  /** Who plays if the list is empty. */
  readonly blank: string;
}

/** Sides as on the command line, one a line. */
function SideList({ label, role: { stats, budget, roster }, blank, value, onChange }: SideListProps): VNode {
  const example = ['Name', ...stats.map(({ key }) => `${key}=…`)].join(',');
  const add = (name: string): void => onChange([...linesOf(value), name].join('\n'));
  const points = budget ? ` Stats add up to ${budget.spendAll ? '' : 'at most '}${budget.points}.` : '';
  const hint = `One a line, or none for ${blank}.${points}`;
  return (
    <div class="field">
      <LinesField label={label} example={example} hint={hint} value={value} onChange={onChange} />
      <div class="chips">
        {roster.map(({ name, build }) => (
          <Button key={name} text={`+ ${name}`} class="chip" title={build} onClick={() => add(name)} />
        ))}
      </div>
    </div>
  );
}
