import type { Game, Measures, Outcome, SeatMeasures, Side, Titles } from '../../../api/contract.js';
import type { Competitor } from '../builds.js';
import { moodOf } from '../measures.js';
import { type Rulebook, rulebookOf } from '../rulebook.js';
import type { Rules } from '../rules.js';
import * as tell from './commentary.js';
import { grow } from './growth.js';
import { performerMeasures, tourMeasures } from './measures.js';
import { playScenes } from './scenes.js';
import { leadersOf } from './standings.js';
import { joinTour, type Performer, SCENES, seatsOf, type Tour, type TourAction, type TourTable } from './tour-state.js';
import { Venue } from './venue.js';

/** A company tours a run of shows. A step is a show, or all that happens between two. */
export class TourGame implements Game<Competitor, Tour, TourAction> {
  readonly actions = SCENES;
  readonly measures: Measures<Tour>;
  readonly seatMeasures: SeatMeasures<Tour>;
  readonly titles: Titles<Tour>;
  private readonly rules: Rulebook;
  /** By show. */
  private readonly venues: readonly Venue[];

  constructor(rules: Rules) {
    this.rules = rulebookOf(rules);
    this.venues = rules.tour.shows.map((mode) => new Venue(rules, mode));
    this.measures = tourMeasures(rules);
    this.seatMeasures = performerMeasures(rules);
    this.titles = {
      names: ['Tour champion'],
      rounds: this.venues.length,
      roundNoun: ['show', 'shows'],
      holder: ({ leaders }, _title, shows) => {
        const seat = shows === 0 ? undefined : leaders[shows - 1];
        return seat === undefined ? undefined : { seat };
      },
    };
  }

  start(sides: readonly Side<Competitor>[]): Tour {
    const company: Performer[] = [];
    for (const { members } of sides) company.push(joinTour(this.rules, members[0], company.length));
    return {
      company,
      audiences: [],
      leaders: [],
      betweenShows: false,
      audience: this.rules.audienceStart,
      merchandised: false,
      asking: 'scene',
    };
  }

  step(tour: Tour, table: TourTable): Outcome | undefined {
    if (!tour.betweenShows) return this.playShow(tour, table);
    grow(this.rules, tour, table, tour.audiences[tour.audiences.length - 1]);
    playScenes(this.rules, tour, table);
    tour.betweenShows = false;
    return undefined;
  }

  private playShow(tour: Tour, table: TourTable): Outcome | undefined {
    this.venues[tour.audiences.length].putOnShow(tour, table);
    const leaders = leadersOf(tour.company);
    tour.audiences.push(tour.audience);
    tour.leaders.push(leaders.length === 1 ? leaders[0].seat : undefined);
    table.say?.(tell.showCloses(tour.audience, moodOf(this.rules, tour.audience), leaders), tell.standings(tour));
    tour.betweenShows = tour.audiences.length < this.venues.length;
    return tour.betweenShows ? undefined : { top: seatsOf(leaders), drawn: leaders.length > 1 };
  }
}
