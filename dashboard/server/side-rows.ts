// Entrants as the rows of a form: a game's roster, its usual field, random builds and a stored run's field.
import type { BuildSpace } from '../../sim/api/definition.js';
import { InputError, orRefusal } from '../../sim/base/errors.js';
import { type Build, type Stats, usualValue } from '../../sim/plan/builds.js';
import { Casting, countRange } from '../../sim/plan/casting.js';
import { defaultField, drawSample, respelt } from '../../sim/plan/field.js';
import { freshSeed } from '../../sim/plan/make-plan.js';
import type { PlayRequest } from '../../sim/plan/plan.js';
import { findMode, loadGame } from '../../sim/plan/registry.js';
import { resolveRules } from '../../sim/plan/rules.js';
import { nameOf, type SideDraft } from '../../sim/plan/spec.js';
import type { SideRow } from '../setup.js';

export type CastRequest = Pick<PlayRequest, 'game' | 'mode' | 'rules' | 'set'>;

/** Who may play for the field, and for its opponents, under a request's rules. */
export async function castingsOf(request: CastRequest, ownRoster: readonly SideDraft[] = []) {
  const game = await loadGame(request.game);
  const mode = findMode(game, request.mode);
  const { rules } = resolveRules(game, request);
  const field = new Casting(game, mode, rules, mode.name, ownRoster);
  return { mode, rules, field, against: mode.opponents ? new Casting(game, mode.opponents, rules, mode.name) : field };
}

/** A trait whose default follows from the stats is left out while it has that default, so that it goes on following. */
function buildIn({ traits = [] }: BuildSpace, build: Build): Build {
  const following = traits.filter(
    (each) => typeof each.default !== 'string' && build[each.key] === usualValue(each, build as Stats),
  );
  return Object.fromEntries(Object.entries(build).filter(([key]) => !following.some((trait) => trait.key === key)));
}

export function rowOf(casting: Casting, given: SideDraft): SideRow {
  const { name = '', members, strategy = '', draft } = casting.check(given);
  const rows = draft.members.map(({ further }, place) => ({
    name: members[place].name ?? '',
    build: buildIn(casting.space, members[place].build),
    further: further?.values,
  }));
  return {
    team: rows.length === 1 && rows[0].name === name ? '' : name,
    members: rows,
    strategy: strategy && respelt(casting.role, strategy),
    listed: casting.builtInRoster.includes(draft) ? nameOf(draft) : undefined,
    further: draft.further?.values,
  };
}

/** Changed rules may have made some of a roster illegal. */
const legalRows = (casting: Casting, drafts: readonly SideDraft[]): SideRow[] =>
  drafts
    .map((draft) => orRefusal(() => rowOf(casting, draft)))
    .filter((row): row is SideRow => !(row instanceof InputError));

function roleOf(casting: Casting, places: number) {
  const { stats, budget = null, traits = [] } = casting.space;
  const usual = orRefusal(() => defaultField(casting, places));
  return {
    noun: casting.role.builds?.noun ?? 'player',
    teamSize: countRange(casting.teamSize),
    stats,
    budget,
    traits: traits.map((trait) => ({
      key: trait.key,
      values: trait.values,
      usual: typeof trait.default === 'string' ? trait.default : null,
      dormant: trait.dormant ?? false,
    })),
    roster: legalRows(casting, casting.builtInRoster),
    usualField: usual instanceof InputError ? [] : legalRows(casting, usual),
  };
}

export type Role = ReturnType<typeof roleOf>;

export async function rolesOf(request: CastRequest): Promise<{ field: Role; against: Role }> {
  const { mode, field, against } = await castingsOf(request);
  const places = countRange(mode.seats ?? 2).default;
  return { field: roleOf(field, places), against: roleOf(against, places) };
}

export async function sampleRows(request: CastRequest, count: number): Promise<SideRow[]> {
  const { field } = await castingsOf(request);
  return drawSample(field, count, freshSeed()).map((draft) => rowOf(field, draft));
}
