// Entrants as a table: a row for each member, with a stepper for each stat.
import { Fragment, type VNode } from 'preact';
import { capitalised, percent } from '../../../sim/reports/format.js';
import { valueName } from '../../../sim/reports/shown-names.js';
import type { QuickScore } from '../../../sim/runs/quick-odds.js';
import type { FieldKey } from '../../page-words.js';
import type { Role } from '../../server/side-rows.js';
import type { MemberRow, SideRow } from '../../setup.js';
import { Button, Select } from '../parts/fields.js';
import { Fault } from './faults.js';
import { type Change, RemoveRow, Stepper } from './inputs.js';

/** With more stats and traits than this, a row wraps and each field has its own caption. */
const MOST_COLUMNS = 4;

export interface EntrantsProps {
  readonly of: Extract<FieldKey, 'entrants' | 'against'>;
  /** What one row is called. */
  readonly noun: string;
  readonly role: Role;
  readonly strategies: readonly string[];
  readonly rows: readonly SideRow[];
  onChange: Change<readonly SideRow[]>;
  /** Whether a team can have a name of its own. */
  readonly namesTeams?: boolean;
  /** For each row, a score for each strategy that it plays. */
  readonly odds?: { readonly scores: readonly (readonly QuickScore[])[]; readonly stale: boolean } | undefined;
}

export function EntrantTable(props: EntrantsProps): VNode | null {
  const { of, noun, role, rows, odds } = props;
  if (rows.length === 0) return null;
  const traits = traitsShown(role, rows);
  const columns = [
    'Name',
    ...role.stats.map(({ key }) => key),
    ...(role.budget ? ['Points left'] : []),
    ...traits.map(({ key }) => key),
    'Strategy',
    ...(odds ? ['Score'] : []),
  ];
  const wraps = role.stats.length + traits.length > MOST_COLUMNS;
  return (
    <table class={wraps ? 'entrants wrapped' : 'entrants'} aria-label={`${capitalised(noun)}s`}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col">
              {capitalised(column)}
            </th>
          ))}
        </tr>
      </thead>
      {rows.map((_, place) => (
        <tbody key={place}>
          <Side {...props} place={place} traits={traits} />
          <tr class="beneath">
            <td colSpan={columns.length + 1}>
              <Fault of={of} line={place} />
            </td>
          </tr>
        </tbody>
      ))}
    </table>
  );
}

/** A trait that only another mode uses is shown once somebody has it. */
function traitsShown({ traits }: Role, rows: readonly SideRow[]): Role['traits'] {
  const members = rows.flatMap((row) => row.members);
  return traits.filter(
    ({ key, dormant, usual }) => !dormant || members.some(({ build }) => (build[key] ?? usual) !== usual),
  );
}

function Side(props: EntrantsProps & { place: number; traits: Role['traits'] }): VNode {
  const { noun, role, rows, place, strategies, odds, namesTeams, onChange } = props;
  // A roster's entry is played by its name, and the rules may have changed it since it was added.
  const onRoster = role.roster.find(({ listed }) => listed !== undefined && listed === rows[place].listed);
  const row = { ...rows[place], members: (onRoster ?? rows[place]).members };
  const { members } = row;
  const name = `${noun} ${place + 1}`;
  const edit = (changes: Partial<SideRow>, typingIn?: string): void =>
    onChange(rows.with(place, { ...row, listed: undefined, ...changes }), typingIn);
  const { min, max, default: usualSize } = role.teamSize;
  const addMate = (): void => {
    const added = Array(members.length === 1 ? Math.max(2, usualSize) - 1 : 1).fill({
      name: '',
      build: members[members.length - 1].build,
    });
    edit({ members: [...members, ...added] });
  };
  const ofTheSide = (
    <>
      <td data-caption="Strategy">
        <select
          aria-label={`Strategy of ${name}`}
          value={row.strategy}
          onChange={({ currentTarget: { value } }) =>
            edit({ strategy: value, listed: value === '' ? undefined : row.listed })
          }
        >
          <option value="">{props.of === 'entrants' ? 'As below' : 'Default'}</option>
          {[...new Set([...strategies, row.strategy])].filter(Boolean).map((each) => (
            <option key={each} value={each}>
              {each}
            </option>
          ))}
        </select>
      </td>
      {odds && (
        <td data-caption="Score" class={odds.stale ? 'odds stale' : 'odds'}>
          <Scores scores={odds.scores[place] ?? []} />
        </td>
      )}
      <td class="end">
        <RemoveRow name={name} onClick={() => onChange(rows.toSpliced(place, 1))} />
      </td>
    </>
  );
  const spans = role.stats.length + props.traits.length + (role.budget ? 1 : 0);
  const isTeam = max > 1 || members.length > 1 || row.team !== '';
  const member = (at: number, label: string): VNode => (
    <Member
      {...props}
      label={label}
      member={members[at]}
      onChange={(changed, typingIn) => edit({ members: members.with(at, changed) }, typingIn)}
    />
  );
  if (!isTeam) {
    return (
      <tr>
        {member(0, name)}
        {ofTheSide}
      </tr>
    );
  }
  const canLose = members.length > Math.max(2, min) || members.length > max || (members.length === 2 && min === 1);
  return (
    <>
      <tr class="team">
        <td colSpan={spans + 1}>
          <div class="controls centred">
            {namesTeams || row.team !== '' ? (
              <input
                aria-label={`Team name of ${name}`}
                placeholder="Team name"
                value={row.team}
                disabled={!namesTeams}
                onInput={(event) => edit({ team: event.currentTarget.value }, name)}
              />
            ) : (
              <strong>{capitalised(name)}</strong>
            )}
            {members.length === 1 && usualSize > 1 && <span class="hint">{usualSize} alike</span>}
            {members.length < max && (
              <Button text={members.length === 1 ? 'Give each a row' : '+ Team-mate'} class="quiet" onClick={addMate} />
            )}
            {members.length > 1 && (
              <Button text="Keep only the first" class="quiet" onClick={() => edit({ members: members.slice(0, 1) })} />
            )}
          </div>
        </td>
        {ofTheSide}
      </tr>
      {members.map((_, at) => (
        <tr key={at}>
          {member(at, `${role.noun} ${at + 1} of ${name}`)}
          <td colSpan={odds ? 3 : 2} class="end">
            {canLose && (
              <RemoveRow
                name={`${role.noun} ${at + 1} of ${name}`}
                onClick={() => edit({ members: members.toSpliced(at, 1) })}
              />
            )}
          </td>
        </tr>
      ))}
    </>
  );
}

function Scores({ scores }: { scores: readonly QuickScore[] }): VNode[] {
  return scores.map(({ label, score, low, high, games }) => (
    <span key={label} title={label}>
      {games > 0 && (
        <>
          <strong>{percent(score, 0)}</strong> <small>{`${Math.floor(100 * low)}–${Math.ceil(100 * high)}%`}</small>
        </>
      )}
    </span>
  ));
}

interface MemberProps {
  readonly role: Role;
  readonly traits: Role['traits'];
  readonly label: string;
  readonly member: MemberRow;
  onChange: Change<MemberRow>;
}

function Member({ role: { stats, budget }, traits, label, member, onChange }: MemberProps): VNode {
  const { build } = member;
  const set = (key: string, value: string | number, typingIn?: string): void =>
    onChange({ ...member, build: { ...build, [key]: value } }, typingIn);
  const setTrait = (key: string, value: string): void => {
    const { [key]: _old, ...others } = build;
    onChange({ ...member, build: value === '' ? others : { ...build, [key]: value } });
  };
  const left = (budget?.points ?? 0) - stats.reduce((sum, { key }) => sum + (Number(build[key]) || 0), 0);
  return (
    <Fragment>
      <td data-caption="Name">
        <input
          aria-label={`Name of ${label}`}
          placeholder="No name"
          value={member.name}
          onInput={(event) => onChange({ ...member, name: event.currentTarget.value }, `name of ${label}`)}
        />
      </td>
      {stats.map(({ key, min, max }) => (
        <td key={key} data-caption={capitalised(key)}>
          <Stepper
            label={`${key} of ${label}`}
            value={build[key] ?? ''}
            min={min}
            max={max}
            onChange={(value, typingIn) => set(key, value, typingIn)}
          />
        </td>
      ))}
      {budget && (
        <td data-caption="Points left">
          <output
            aria-label={`Points left of ${label}`}
            class={left < 0 || (budget.spendAll && left > 0) ? 'left wrong' : 'left'}
          >
            {left < 0 ? `${-left} over` : left}
          </output>
        </td>
      )}
      {traits.map(({ key, values, usual }) => (
        <td key={key} data-caption={capitalised(key)}>
          <select
            aria-label={`${key} of ${label}`}
            value={build[key] ?? usual ?? ''}
            onChange={(event) => setTrait(key, event.currentTarget.value)}
          >
            {usual === null && <option value="">By its stats</option>}
            {values.map((value) => (
              <option key={value} value={value}>
                {valueName(value)}
              </option>
            ))}
          </select>
        </td>
      ))}
    </Fragment>
  );
}

export const nameOfRow = ({ listed, team, members }: SideRow): string => listed ?? (team || members[0].name);

/** A legal build to start from: one from the middle of the usual field, where the points are spread. */
function newRow({ usualField, roster, stats, noun }: Role, place: number): SideRow {
  const known = [...usualField, ...roster].map(({ members }) => members[0].build);
  const highest = (build: MemberRow['build']): number => Math.max(0, ...stats.map(({ key }) => Number(build[key])));
  const [build = Object.fromEntries(stats.map(({ key, min }) => [key, min]))] = known.toSorted(
    (a, b) => highest(a) - highest(b),
  );
  return {
    team: '',
    strategy: '',
    members: [{ name: stats.length > 0 ? '' : `${capitalised(noun)} ${place + 1}`, build }],
  };
}

/** The ways to add a row that need nothing from the server. */
export function AddRows({ noun, role, rows, onChange }: EntrantsProps): VNode {
  const { roster, usualField } = role;
  const add = (name: string): void =>
    onChange([...rows, ...roster.filter((row) => nameOfRow(row) === name).slice(0, 1)]);
  return (
    <>
      <Button text={`Add an ${noun}`} onClick={() => onChange([...rows, newRow(role, rows.length)])} />
      {roster.length > 0 && (
        <div class="bare">
          <Select
            label={`Add an ${noun} from the roster`}
            value=""
            none="Add from the roster…"
            choices={roster.map(nameOfRow)}
            onChange={add}
          />
        </div>
      )}
      {rows.length === 0 && usualField.length > 0 && (
        <Button text="Edit the usual field" onClick={() => onChange(usualField)} />
      )}
      {rows.length > 1 && <Button text="Remove all" aria-label={`Remove all ${noun}s`} onClick={() => onChange([])} />}
    </>
  );
}
