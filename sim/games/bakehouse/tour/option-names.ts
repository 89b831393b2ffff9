// What the options between shows are called.
import type { Asked } from '../../../api/index.js';
import { skillName } from '../option-names.js';
import type { Tour, TourAction } from './tour-state.js';

export function tourOptionName(option: TourAction, { state: { asking, company }, seat }: Asked<Tour>): string {
  if (typeof option === 'string') return option;
  if (asking !== 'rival') return `${asking === 'growth' ? 'raise' : 'heal'} ${skillName(option)}`;
  const trails = company.some((other) => other.seat !== seat && other.wins.length > company[option].wins.length);
  return trails ? 'spar with a trailing rival' : 'spar with the leader';
}
