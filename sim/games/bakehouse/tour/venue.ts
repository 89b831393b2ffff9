import type { Seat, Side } from '../../../api/contract.js';
import { shuffle } from '../../../api/dice.js';
import type { Competitor } from '../builds.js';
import type { Rules, ShowMode } from '../rules.js';
import type { ShowGame } from '../show.js';
import { showModes } from '../show-modes.js';
import type { Baker, Show } from '../show-state.js';
import * as tell from './commentary.js';
import { type Performer, seatsOf, type Tour, type TourTable } from './tour-state.js';

/** Puts on a tour's shows of one format, as the real bakes. */
export class Venue {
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
    const outcome = table.play({ mode, game, state: show, players });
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
