import { stringify } from 'yaml';
import { Casting } from '../plan/casting.js';
import { describeGame } from '../plan/description.js';
import { versionsOf } from '../plan/make-plan.js';
import type { Plan, PlayRequest } from '../plan/plan.js';
import { findMode, loadGame, roleOf } from '../plan/registry.js';
import { resolveRules } from '../plan/rules.js';
import { differences, isMapValue } from '../plan/trees.js';

/** The same entrants, seats and seed under the plan's rules with some `--set` values. Entrants must still be legal. */
export async function withSettings(plan: Plan, set: readonly string[]): Promise<Plan> {
  const { seats, entrants, extras } = plan;
  const game = await loadGame(plan.game);
  const mode = findMode(game, plan.mode);
  const { rules, changes } = resolveRules(game, { rules: [plan.rules as object], set });
  const [field, opposition] = [false, true].map(
    (against) => new Casting(game, roleOf(mode, against), rules, mode.name),
  );
  for (const { label, members, against } of entrants) {
    const drafts = members.map(({ name: _name, ...build }) => ({ fields: Object.entries(build) }));
    (against ? opposition : field).check({ members: drafts, where: `under these rules, ${label} cannot play` });
  }
  return {
    ...plan,
    rules,
    ruleChanges: changes,
    versions: versionsOf(game, mode, entrants),
    description: describeGame(game, mode, rules, mode.create(rules, { seats, sides: entrants, extras })),
  };
}

/** A file for `--rules` that holds only what differs from the game's defaults. */
export async function rulesFile(request: Pick<PlayRequest, 'game' | 'rules' | 'set'>): Promise<string> {
  const game = await loadGame(request.game);
  const changed = overlayBetween(resolveRules(game).rules, resolveRules(game, request).rules);
  return stringify({ game: game.name, ...(changed as object) });
}

/** Maps merge, so only their changed keys are kept. A list replaces, so it is kept whole. */
function overlayBetween(before: unknown, after: unknown): unknown {
  if (!isMapValue(before) || !isMapValue(after)) return after;
  const keys = Object.keys(after).filter((key) => differences({ key: before[key] }, { key: after[key] }).length > 0);
  return Object.fromEntries(keys.map((key) => [key, overlayBetween(before[key], after[key])]));
}
