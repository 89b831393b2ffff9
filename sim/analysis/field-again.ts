import type { AnyMode } from '../engine/definition.js';
import { InputError } from '../engine/errors.js';
import { readFurtherKeys } from '../plan/further-keys.js';
import type { Entrant, Plan } from '../plan/plan.js';

type Field = Pick<Plan, 'entrants' | 'extras'>;

const readingIn = ({ entrants, extras }: Field): string =>
  JSON.stringify([extras, entrants.map((entrant) => [entrant.extras, entrant.team])]);

/**
 * A plan's field as its mode reads it under other rules. A plan keeps what the mode made of a roster's further keys,
 * but not the keys, so the field is read without them under both rules to see whether the rules matter to it.
 */
export function fieldAgain(mode: AnyMode, plan: Plan, rules: unknown, recast: readonly Entrant[]): Field {
  const kept = { entrants: recast, extras: plan.extras };
  if (mode.readField === undefined) return kept;
  const read = (inForce: unknown, entrants: readonly Entrant[]): Field | InputError => {
    const unread = entrants.map(({ extras: _extras, team: _team, ...entrant }) => {
      const members = entrant.members.map(() => ({ fields: [] }));
      return { ...entrant, draft: { members, where: `under these rules, ${entrant.label} cannot play` } };
    });
    try {
      return readFurtherKeys(mode, inForce, unread, plan.seats);
    } catch (error) {
      if (error instanceof InputError) return error;
      throw error;
    }
  };
  const [before, after] = [read(plan.rules, plan.entrants), read(rules, recast)];
  const [was, now] = [before, after].map((each) => (each instanceof InputError ? each.message : readingIn(each)));
  if (was === now) return kept;
  if (after instanceof InputError) throw after;
  if (was === readingIn(plan)) return after;
  throw new InputError(
    'these rules change how the roster is read, and a run does not keep its roster; use "sim run --roster" with --set',
  );
}
