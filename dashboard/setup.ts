// What the New run form holds, as plain data, and the request that it stands for.
import type { Tree } from '../sim/base/key-paths.js';
import { quotedInSpec } from '../sim/plan/spec.js';

export interface MemberRow {
  /** Empty for a bare build. */
  readonly name: string;
  /** Stats as typed, then traits. A trait that is left out has its default. */
  readonly build: Readonly<Record<string, string | number>>;
  /** What a roster file said that only the mode understands, such as a title held. */
  readonly further?: Tree;
}

/** One entrant. In a mode for teams, a single member stands for a team of its like. */
export interface SideRow {
  /** A team's own name. */
  readonly team: string;
  readonly members: readonly MemberRow[];
  /** Empty for the strategies of the run. */
  readonly strategy: string;
  /** Its name on the game's roster, until it is edited. */
  readonly listed?: string | undefined;
  readonly further?: Tree;
}

export interface Setup {
  readonly mode: string;
  /** None for the usual field. */
  readonly entrants: readonly SideRow[];
  readonly against: readonly SideRow[];
  /** Whom the entrants play. Until it is chosen, it follows from the lists. */
  readonly opposition?: Opposition | undefined;
  /** A roster file's further keys. */
  readonly further?: Tree | undefined;
  /** By mode, as each has its own. */
  readonly strategies: Readonly<Record<string, readonly string[]>>;
  readonly seats: Readonly<Record<string, string>>;
  readonly variant: string;
  readonly set: readonly string[];
  readonly games: string;
  readonly precision: string;
  readonly seed: string;
  readonly stepLimit: string;
  readonly name: string;
}

export type Opposition = 'themselves' | 'usual' | 'listed';

export const BLANK_SETUP: Setup = {
  mode: '',
  entrants: [],
  against: [],
  strategies: {},
  seats: {},
  variant: '',
  set: [],
  games: '',
  precision: '',
  seed: '',
  stepLimit: '',
  name: '',
};

/** A row as `--entrant` takes it. That has no place for a team's name, or for further keys. */
export function specOfRow({ members, strategy, listed }: SideRow): string {
  const written = members.map(({ name, build }) => {
    const fields = Object.entries(build).map(([key, value]) => `${key}=${quotedInSpec(String(value))}`);
    return [quotedInSpec(name.trim()), ...fields].filter(Boolean).join(',');
  });
  const side = listed === undefined ? written.join('+') : quotedInSpec(listed);
  return [side, strategy && `strategy=${quotedInSpec(strategy)}`].filter(Boolean).join(',') || 'Player';
}

const hasKeys = (map: Tree | undefined): boolean => Object.keys(map ?? {}).length > 0;

const needsRoster = ({ listed, team, further, members }: SideRow): boolean =>
  listed === undefined && (team.trim() !== '' || hasKeys(further) || members.some((member) => hasKeys(member.further)));

/** A team of the form's that has a roster name would be taken for that entry, so the entry is then written out. */
export function unmistakable(row: SideRow, { entrants }: Setup): SideRow {
  const isNamesake = (other: SideRow): boolean =>
    needsRoster(other) &&
    [other.team, ...other.members.map(({ name }) => name)].some(
      (name) => name.trim().toLowerCase() === row.listed?.toLowerCase(),
    );
  return entrants.some(isNamesake) ? { ...row, listed: undefined } : row;
}

function entryOf(row: SideRow): unknown {
  if (!needsRoster(row)) return specOfRow(row);
  const members = row.members.map(({ name, build, further }) => ({ name, ...build, ...further }));
  return { name: row.team, members, strategy: row.strategy, ...row.further };
}

/** The entrants as specs if those can say it all, so that a study of the run has a command. */
export function fieldOf(setup: Setup): { entrants: string[] } | { sides: object } {
  const { entrants, further } = setup;
  const isPlain = entrants.length === 0 || (!entrants.some(needsRoster) && !hasKeys(further));
  return isPlain
    ? { entrants: entrants.map(specOfRow) }
    : { sides: { entrants: entrants.map((row) => entryOf(unmistakable(row, setup))), ...further } };
}
