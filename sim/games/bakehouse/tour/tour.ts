import {
  type Frozen,
  type Game,
  type Measures,
  type Mode,
  type NumberMeasure,
  type Outcome,
  type Seat,
  type SeatMeasures,
  type Side,
  shuffle,
  type Titles,
} from '../../../api/index.js';
import { capital } from '../commentary.js';
import { COUNT, moodOf, SIGNED } from '../judging.js';
import type { Competitor, Rulebook, Rules, ShowMode } from '../rules.js';
import { competitors, rulebookOf, SHOW_MODES } from '../rules.js';
import { type ShowGame, showModes } from '../show.js';
import type { Baker, Show } from '../show-state.js';
import { grow, playScenes, tourOptionName } from './between-shows.js';
import * as tell from './commentary.js';
import { FORMAT_NAMES } from './commentary.js';
import type { Performer, Tour, TourAction, TourTable } from './tour-state.js';
import { COMPANY_SIZE, joinTour, leadersOf, SCENES, seatsOf } from './tour-state.js';

/** A company tours a run of shows. A step is a show, or all that happens between two. */
class TourGame implements Game<Competitor, Tour, TourAction> {
  readonly actions = SCENES;
  readonly optionName = tourOptionName;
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

/** Puts on a tour's shows of one format, as the real bakes. */
class Venue {
  private readonly game: ShowGame;
  private readonly seats: number;
  private readonly teamSize: number;

  constructor(
    rules: Rules,
    private readonly mode: ShowMode,
  ) {
    this.game = showModes[mode].create(rules);
    this.seats = showModes[mode].seats;
    this.teamSize = showModes[mode].teamSize;
  }

  /** Draws the sides, and plays as many games as give everyone a turn: three of duels, and otherwise one. */
  putOnShow(tour: Tour, table: TourTable): void {
    const draw = shuffle(table, tour.company.slice());
    table.say?.(tell.showOpens(tour, this.mode));
    const size = this.seats * this.teamSize;
    for (let first = 0; first < draw.length; first += size) this.play(tour, table, draw.slice(first, first + size));
  }

  /** `cast` runs side by side, as the show's bakers do. */
  private play(tour: Tour, table: TourTable, cast: readonly Performer[]): void {
    const { mode, game, teamSize } = this;
    const show = game.start(this.sidesOf(cast));
    show.audience = tour.audience;
    for (let id = 0; id < cast.length; id++) carryIn(cast[id], show.bakers[id], cast);

    const playerOf = (seat: Seat, { position }: Pick<Show, 'position'>): Seat => cast[seat * teamSize + position].seat;
    const players = teamSize === 1 ? seatsOf(cast) : playerOf;
    const billing = table.say && tell.billing(tour, mode, show);
    const outcome = table.play({ mode, game, state: show, players, billing });
    table.say?.(tell.result(show, outcome, cast));

    tour.audience = show.audience;
    for (let id = 0; id < cast.length; id++) {
      const [performer, baker] = [cast[id], show.bakers[id]];
      const { eyes, killer, bakes } = show.teams[baker.seat];
      performer.skills = baker.skills;
      performer.injuries = baker.injuries;
      performer.points += eyes + killer;
      performer.bakes += bakes;
      if (!outcome.drawn && outcome.top[0] === baker.seat) performer.wins.push(tour.audiences.length);
    }
  }

  private sidesOf(cast: readonly Performer[]): Side<Competitor>[] {
    const sides: Side<Competitor>[] = [];
    for (let first = 0; first < cast.length; first += this.teamSize) {
      let { name } = cast[first];
      const members = [cast[first].competitor];
      for (let id = first + 1; id < first + this.teamSize; id++) {
        name += ` + ${cast[id].name}`;
        members.push(cast[id].competitor);
      }
      sides.push({ name, members });
    }
    return sides;
  }
}

/** He comes with his skills, his injuries and what he has prepared. His HP, BP and tricks are a newcomer's. */
function carryIn({ skills, injuries, preparation }: Performer, baker: Baker, cast: readonly Performer[]): void {
  const { baking, sparring, fans, hp } = preparation;
  baker.skills = skills.slice();
  baker.injuries = injuries.slice();
  for (let stage = 0; stage < baking.length; stage++) baker.baking[stage] += baking[stage];
  if (sparring !== undefined) {
    baker.sparring = [];
    for (const { seat } of cast) baker.sparring.push(sparring[seat]);
  }
  baker.fans = fans;
  baker.maxHp += hp;
  baker.hp += hp;
}

const CHAMPION_KINDS = ['won the first show', 'did not win it', 'title shared'] as const;

const wonFirstShow = ({ company }: Frozen<Tour>, seat: number): boolean => company[seat].wins[0] === 0;

function kindOfChampion(tour: Frozen<Tour>): string {
  const champion = tour.leaders[tour.leaders.length - 1];
  return CHAMPION_KINDS[champion === undefined ? 2 : wonFirstShow(tour, champion) ? 0 : 1];
}

function tourMeasures({ tour: { shows } }: Rules): Measures<Tour> {
  const audienceOf = (mode: ShowMode, show: number): [string, NumberMeasure<Tour>] => [
    `audience${show + 1}`,
    {
      label: `Audience at show ${show + 1}, ${FORMAT_NAMES[mode]}`,
      ...SIGNED,
      of: (tour) => tour.audiences[show] ?? 0,
    },
  ];
  return {
    champion: { label: 'The champion', categories: CHAMPION_KINDS, of: kindOfChampion },
    ...Object.fromEntries(shows.map(audienceOf)),
  };
}

function performerMeasures({ tour: { shows } }: Rules): SeatMeasures<Tour> {
  const winsIn = (mode: ShowMode): [string, NumberMeasure<Tour>] => [
    `${mode}Wins`,
    {
      label: `${capital(FORMAT_NAMES[mode])} won`,
      ...COUNT,
      of: ({ company }, seat) => company[seat].wins.reduce((wins, show) => wins + +(shows[show] === mode), 0),
    },
  ];
  return {
    showsWon: { label: 'Shows won', ...COUNT, of: ({ company }, seat) => company[seat].wins.length },
    ...Object.fromEntries(SHOW_MODES.filter((mode) => shows.includes(mode)).map(winsIn)),
    wonFirstShow: { label: 'Won the first show', flag: true, of: wonFirstShow },
    points: { label: "Judges' points", ...SIGNED, of: ({ company }, seat) => company[seat].points },
    bakes: { label: 'Bakes', ...COUNT, of: ({ company }, seat) => company[seat].bakes },
    injuries: { label: 'Injuries at the end', ...COUNT, of: ({ company }, seat) => company[seat].injuries.length },
  };
}

export const tour: Mode<Rules, Competitor, Tour, TourAction> = {
  description: 'Six bakers tour six shows, with scenes and growth between; whoever wins most is champion.',
  caveat: "So are the champion, the scenes' tests and limits, and what kayfabe gives.",
  noun: ['tour', 'tours'],
  seats: COMPANY_SIZE,
  builds: competitors,
  defaultGames: 10_000,
  create: (rules) => new TourGame(rules),
};
