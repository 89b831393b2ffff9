import { type Casting, countRange } from '../../plan/casting.js';
import type { Entrant } from '../../plan/plan.js';
import { defaultStrategyOf } from '../../plan/registry.js';

const quoted = (text: string): string => (/[,+="]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** A side as `--entrant` takes it, without what is so by default. */
export function shortSpec({ members, strategy }: Entrant, { space, role, teamSize }: Casting): string {
  const written = members.map((member) => {
    const stats = Object.fromEntries(space.stats.map(({ key }) => [key, member[key] as number]));
    const traits = (space.traits ?? []).filter(
      ({ key, default: usual }) => member[key] !== (typeof usual === 'string' ? usual : usual(stats)),
    );
    // A member with no stats must still be written as something.
    const shown = space.stats.length === 0 ? (space.traits ?? []) : [...space.stats, ...traits];
    return shown.map(({ key }) => `${key}=${quoted(String(member[key]))}`).join(',');
  });
  const clones = new Set(written).size === 1 && members.length === countRange(teamSize).default;
  const team = clones ? written[0] : written.join('+');
  const named = team === '' || strategy !== defaultStrategyOf(role);
  return [team, named ? `strategy=${quoted(strategy)}` : ''].filter(Boolean).join(',');
}
