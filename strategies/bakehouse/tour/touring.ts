import type { Strategy } from '../../../sim/api/contract.js';
import type { StrategyDefinition } from '../../../sim/api/definition.js';
import type { Rules } from '../../../sim/games/bakehouse/rules.js';
import { showModes } from '../../../sim/games/bakehouse/show-modes.js';
import type { Tour, TourAction } from '../../../sim/games/bakehouse/tour/tour-state.js';
import type { BakehouseStrategy } from '../habits.js';

export type Offstage = (rules: Rules) => Strategy<Tour, TourAction>;

/** A strategy for the tour: one that plays the shows, and one that decides everything between them. */
export function touring(
  onstage: BakehouseStrategy,
  offstage: Offstage,
  between: string,
): StrategyDefinition<Rules, Tour, TourAction> {
  return {
    description: `${onstage.description} Between shows, ${between}.`,
    create: ({ rules, field }) => {
      const chooser = offstage(rules);
      const within = rules.tour.shows.map((mode) => [
        mode,
        onstage.create({ rules, field, mode, game: showModes[mode].create(rules), parameters: {} }),
      ]);
      return { choose: (tour, options, me) => chooser.choose(tour, options, me), within: Object.fromEntries(within) };
    },
  };
}
