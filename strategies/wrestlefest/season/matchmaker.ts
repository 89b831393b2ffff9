import type { AnyStrategy, Frozen, Holder, Mind, Seat, Strategy } from '../../../sim/api/contract.js';
import { drawLowest } from '../../../sim/games/wrestlefest/season/draw-lowest.js';
import {
  type Decision,
  exclusiveTitlesOf,
  NO_TITLE,
  type Season,
} from '../../../sim/games/wrestlefest/season/state.js';
import type { Match } from '../../../sim/games/wrestlefest/season/titles.js';
import type { Wrestler } from '../../../sim/games/wrestlefest/wrestlers.js';
import { FormGuide } from './form-guide.js';
import { type Manager, type SeasonContext, type Style, wrestlersIn } from './managers.js';

const anyOption = (): boolean => true;

/** Takes the option with the best odds. Ties are drawn, so that a wrestler's place in his stable counts for nothing. */
class Matchmaker implements Strategy<Season, number> {
  readonly within: Readonly<Record<string, Strategy<never, unknown>>>;
  private readonly guides = new Map<string, FormGuide>();

  constructor(style: Style, context: SeasonContext) {
    const { rules, field } = context;
    const wrestlers = field.sides.flatMap(({ members }) => members as readonly Wrestler[]);
    this.within = wrestlersIn(style, context);
    for (const [match, strategy] of Object.entries(this.within)) {
      // The tag team is fixed, so there is nothing to pick.
      if (match === 'tag') continue;
      this.guides.set(match, new FormGuide(rules, match as Match, wrestlers, field.seats, strategy as AnyStrategy));
    }
  }

  choose(season: Frozen<Season>, options: readonly number[], me: Mind): number {
    const costs = options.map((option) => -this.worth(season, me.seat, option));
    return options[drawLowest(me.dice, costs, anyOption)];
  }

  private worth(season: Frozen<Season>, seat: Seat, option: number): number {
    const { stables, titles, holders } = season;
    const { kind, title, member } = season.decision as Decision;
    if (kind === 'keep') return this.guideTo(titles[option].match).form(stables[seat].members[member as number]);

    const match = title === NO_TITLE ? 'singles' : titles[title].match;
    const wrestler = stables[seat].members[option];
    if (kind !== 'challenger' || match === 'royale') return this.guideTo(match).form(wrestler);
    const champion = holders[title] as Holder;
    const odds = this.guideTo(match).beats(wrestler, stables[champion.seat].members[champion.member as number]);
    // A champion who wins a second title only sends one to a series, in which his stable has one entrant of many.
    return exclusiveTitlesOf(season, seat, option).length > 0 ? odds / stables.length : odds;
  }

  private guideTo(match: Match): FormGuide {
    return this.guides.get(match) as FormGuide;
  }
}

export function matchmaker(style: Style): Manager {
  return {
    description: `Picks holders and challengers by their simulated odds; his wrestlers fight as ${style.name}.`,
    create: (context) => new Matchmaker(style, context),
  };
}
