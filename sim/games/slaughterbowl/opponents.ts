import type { Member } from '../../api/contract.js';
import type { Builds } from '../../api/definition.js';
import { COLOUR_NAMES } from './colours.js';
import { faultInLineUp, type LineUp } from './line-up.js';
import type { Rules } from './rules.js';
import { LARGEST_TRAY, SMALLEST_TRAY } from './tray.js';

export interface Opponent extends Member, Readonly<LineUp> {}

export const opponents: Builds<Rules> = {
  noun: 'opponent',
  space: {
    stats: [
      { key: 'tray', short: 'Tray', min: SMALLEST_TRAY, max: LARGEST_TRAY },
      ...COLOUR_NAMES.map((short) => ({ key: short.toLowerCase(), short, min: 0, max: LARGEST_TRAY ** 2 })),
    ],
    fault: (stats) => faultInLineUp(stats as LineUp),
  },
  roster: (rules) => Object.entries(rules.opponents).map(([name, lineUp]) => ({ name, ...lineUp })),
};
