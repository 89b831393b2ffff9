// What a manager's options are called: by the kind of wrestler or title, and never by who or which it is.
import type { Asked, Frozen } from '../../../api/index.js';
import type { Wrestler } from '../rules.js';
import { type Decision, exclusiveTitlesOf, type Season } from './state.js';

export function seasonOptionName(option: number, { state: season, seat }: Asked<Season>): string {
  const { kind } = season.decision as Decision;
  if (kind === 'keep') return `keep the ${season.titles[option].match} title`;
  if (kind === 'challenger' && exclusiveTitlesOf(season, seat, option).length > 0) return 'challenge with a champion';
  return `field ${kindOf(season.stables[seat].members[option])}`;
}

/** By his highest stat, if he has just one. */
function kindOf({ speed, strength, stamina }: Frozen<Wrestler>): string {
  if (speed > Math.max(strength, stamina)) return 'a Speed wrestler';
  if (strength > Math.max(speed, stamina)) return 'a Strength wrestler';
  return stamina > Math.max(speed, strength) ? 'a Stamina wrestler' : 'an all-rounder';
}
