import type { Game, Measures, Outcome, SeatMeasures, Side, Titles } from '../../../api/contract.js';
import { range } from '../../../api/dice.js';
import type { Rules } from '../rules.js';
import type { Wrestler } from '../wrestlers.js';
import { playCard } from './card.js';
import { dealTitles } from './deal.js';
import { Ring } from './ring.js';
import { type Season, type SeasonTable, type Stable, titlesHeld } from './state.js';
import { matchesFor, type Title } from './titles.js';
import { continueSeries, vacateSecondTitles } from './vacancies.js';

/** Stables fight for titles over some rounds. A step is the deal, a round's card, or a bout of an elimination series. */
export class SeasonGame implements Game<Wrestler, Season, number> {
  readonly length = 'bouts';
  readonly measures: Measures<Season>;
  readonly seatMeasures: SeatMeasures<Season>;
  readonly titles: Titles<Season>;
  private readonly ring: Ring;

  constructor(
    rules: Rules,
    private readonly atStake: readonly Title[],
  ) {
    const { rounds } = rules.season;
    this.ring = new Ring(rules, matchesFor(atStake));
    this.titles = {
      names: atStake.map(({ name }) => name),
      rounds,
      roundNoun: ['round', 'rounds'],
      holder: ({ history }, title, round) => history[round][title],
    };
    this.measures = {
      bouts: { label: 'Bouts', min: 0, max: 100 * rounds, of: (season) => season.bouts },
      titlesGivenUp: {
        label: 'Second titles given up',
        min: 0,
        max: rounds * atStake.length,
        of: (season) => season.titlesGivenUp,
      },
    };
    this.seatMeasures = {
      titlesHeld: { label: 'Titles held at the end', min: 0, max: atStake.length, of: titlesHeld },
      boutsWon: { label: 'Bouts won', min: 0, max: 20 * rounds, of: (season, seat) => season.boutsWon[seat] },
    };
  }

  start(sides: readonly Side<Wrestler>[]): Season {
    return {
      stables: sides.slice() as Stable[],
      titles: this.atStake,
      holders: this.atStake.map(() => undefined),
      lastDefended: this.atStake.map(() => 0),
      history: [],
      resting: undefined,
      vacancies: [],
      series: undefined,
      decision: undefined,
      bouts: 0,
      titlesGivenUp: 0,
      boutsWon: sides.map(() => 0),
    };
  }

  step(season: Season, table: SeasonTable): Outcome | undefined {
    if (season.history.length === 0) {
      dealTitles(season, table);
    } else if (season.vacancies.length > 0) {
      continueSeries(season, table, this.ring);
    } else {
      playCard(season, table, this.ring);
      vacateSecondTitles(season, table);
    }
    if (season.vacancies.length > 0) return undefined;
    season.history.push(season.holders.slice());
    return season.history.length > this.titles.rounds ? mostTitles(season) : undefined;
  }
}

function mostTitles(season: Season): Outcome {
  const counts = season.stables.map((_, seat) => titlesHeld(season, seat));
  const most = Math.max(...counts);
  const top = range(counts.length).filter((seat) => counts[seat] === most);
  return { top, drawn: top.length > 1 };
}
