import type {
  Asked,
  Board,
  Clock,
  Comeback,
  Frozen,
  Game,
  Measures,
  Mode,
  Outcome,
  Seat,
  SeatMeasures,
  SeriesOfGame,
  SeriesOfSeats,
  Side,
} from '../../api/index.js';
import { deepCopy, range, shuffle } from '../../api/index.js';
import { showBoard, showPrompt } from './board.js';
import { bake, comeRound, revive, sizeUp } from './checks.js';
import * as tell from './commentary.js';
import { resolveFights } from './fights.js';
import {
  GAUNTLET_SIDE_MEASURES,
  giveMarks,
  lastOnPoints,
  pointsInAll,
  pointsInBake,
  SIDE_MEASURES,
  showMeasures,
  verdict,
} from './judging.js';
import { showOptionName } from './option-names.js';
import { consciousAmong, makePicks } from './picks.js';
import { type Competitor, competitors, type Rulebook, type Rules, rulebookOf, type ShowMode, STAGES } from './rules.js';
import type { Action, Baker, Kitchen, Show, Team } from './show-state.js';
import { enterShow, NOBODY, newTeam } from './show-state.js';
import { listOf } from './skills.js';

/** Duels, trios and pairs are all one bake, and differ only in who is in it. */
type Format = 'bake' | 'gauntlet' | 'freeforall';

/** A show in any format. A step is one round, or the gauntlet's draw. */
export class ShowGame implements Game<Competitor, Show, Action> {
  readonly copy = deepCopy;
  readonly promptToShow = showPrompt;
  readonly length = 'rounds';
  readonly actions: readonly (Action & string)[];
  readonly measures: Measures<Show>;
  readonly seatMeasures: SeatMeasures<Show>;
  readonly series: SeriesOfGame<Show> = { audience: { label: 'Audience', of: (show) => show.audience } };
  readonly seatSeries: SeriesOfSeats<Show>;
  readonly clock: Clock<Show> = { noun: ['round', 'rounds'], of: (show) => show.rounds };
  readonly comeback: Comeback<Show>;

  private readonly rules: Rulebook;
  private readonly winnerStaysOn: boolean;
  private readonly eliminates: boolean;

  constructor(rules: Rules, format: Format, teamSize: number) {
    this.rules = rulebookOf(rules);
    this.winnerStaysOn = format === 'gauntlet';
    this.eliminates = format === 'freeforall';
    this.actions = [
      'bake',
      'attack',
      ...(teamSize > 1 ? (['revive'] as const) : []),
      'damage',
      'drama',
      'signature',
      'trick',
    ];
    this.measures = showMeasures(rules);
    this.seatMeasures = this.winnerStaysOn ? GAUNTLET_SIDE_MEASURES : SIDE_MEASURES;
    this.seatSeries = {
      points: this.winnerStaysOn ? pointsInAll(this.rules) : pointsInBake(this.rules, this.eliminates),
    };
    const when = this.winnerStaysOn ? "the final bake's mixing" : 'the mixing';
    this.comeback = {
      after: `being last on points at the end of ${when}, which carries half the marks (our definition)`,
      behind: (show, seat) => show.lastAfterMixing === seat,
      remembered: true,
    };
  }

  start(sides: readonly Side<Competitor>[]): Show {
    const bakers: Baker[] = [];
    const teams: Team[] = [];
    for (let seat = 0; seat < sides.length; seat++) {
      const { name, members } = sides[seat];
      for (let position = 0; position < members.length; position++)
        bakers.push(enterShow(this.rules, members[position], bakers.length, seat, position));
      teams.push(newTeam(name, seat, bakers.slice(-members.length)));
    }
    return {
      bakers,
      teams,
      teamSize: sides[0].members.length,
      onStage: this.winnerStaysOn ? [] : teams,
      cast: this.winnerStaysOn ? [] : bakers,
      waiting: [],
      stage: 0,
      round: 0,
      fight: undefined,
      audience: this.rules.audienceStart,
      asking: 'pick',
      position: 0,
      victim: NOBODY,
      lastAfterMixing: NOBODY,
      rounds: 0,
      exchanges: 0,
      knockOuts: 0,
    };
  }

  optionName(option: Action, asked: Asked<Show>): string {
    return showOptionName(this.rules, option, asked);
  }

  boardToShow(show: Frozen<Show>): Board {
    return showBoard(this.rules, show);
  }

  step(show: Show, table: Kitchen): Outcome | undefined {
    if (show.onStage.length === 0) return this.drawRunningOrder(show, table);
    this.playRound(show, table);
    this.endRound(show, table);
    const over = show.stage === STAGES.length || (this.eliminates && listOf(consciousAmong(show.cast)).length <= 1);
    return over ? this.judge(show, table) : undefined;
  }

  private playRound(show: Show, table: Kitchen): void {
    const { rules } = this;
    const { cast } = show;
    if (show.round === 0) {
      for (let place = 0; place < cast.length; place++) {
        cast[place].unusedSkills = rules.bakingSkills[show.stage];
        sizeUp(rules, show, cast[place]);
      }
    }
    if (makePicks(rules, show, table)) {
      resolveFights(rules, show, table);
      if (show.teamSize > 1) this.reviveMates(show, table);
    }
    for (let place = 0; place < cast.length; place++)
      if (cast[place].due === true) bake(rules, show, table, cast[place]);
  }

  private reviveMates(show: Show, table: Kitchen): void {
    for (const baker of show.cast) {
      if (baker.due && baker.target !== NOBODY) revive(this.rules, show, table, baker, show.bakers[baker.target]);
    }
  }

  private endRound(show: Show, table: Kitchen): void {
    const { rules } = this;
    const { cast, onStage } = show;
    for (let place = 0; place < cast.length; place++) {
      const baker = cast[place];
      if (baker.conscious === true) continue;
      show.teams[baker.seat].interruptedNow = true;
      if (!this.eliminates && show.rounds >= baker.fellAt + rules.wakeAfterRounds) comeRound(rules, table, baker);
    }
    for (let side = 0; side < onStage.length; side++) {
      if (onStage[side].interruptedNow) onStage[side].interruptions++;
      onStage[side].interruptedNow = false;
    }
    show.rounds++;
    if (++show.round === rules.roundsPerStage) {
      show.round = 0;
      if (++show.stage === 1)
        show.lastAfterMixing = lastOnPoints(rules, this.eliminates ? lastStanding(show) : onStage);
    }
  }

  private judge(show: Show, table: Kitchen): Outcome | undefined {
    const { onStage } = show;
    for (let side = 0; side < onStage.length; side++) giveMarks(this.rules, table, onStage[side]);
    const contenders = this.eliminates ? lastStanding(show) : onStage;
    if (this.eliminates) table.say?.(tell.lastStanding(contenders));
    const outcome = verdict(this.rules, contenders);
    if (!this.winnerStaysOn) return outcome;

    const holder = outcome.drawn ? onStage[0] : show.teams[outcome.top[0]];
    if (show.waiting.length === 0) return { top: listOf(1 << holder.seat), drawn: false };
    return this.bringOnChallenger(show, table, holder);
  }

  private drawRunningOrder(show: Show, table: Kitchen): undefined {
    show.waiting = shuffle(table, range(show.teams.length));
    return this.bringOnChallenger(show, table, show.teams[show.waiting.shift() as Seat]);
  }

  private bringOnChallenger(show: Show, table: Kitchen, holder: Team): undefined {
    const challenger = show.teams[show.waiting.shift() as Seat];
    const [baker] = holder.members;
    show.onStage = [holder, challenger];
    show.cast = [baker, challenger.members[0]];
    show.stage = 0;
    holder.stagePoints.fill(0);
    holder.interruptions = 0;
    holder.exchangesWon = 0;
    table.say?.(tell.challenge(holder, challenger));
  }
}

/** Those left in a free-for-all or, if none is, those who fell in its last round. */
function lastStanding({ teams, rounds }: Show): Team[] {
  const left = teams.filter(({ members }) => members[0].conscious);
  return left.length > 0 ? left : teams.filter(({ members }) => members[0].fellAt === rounds - 1);
}

interface ShowDefinition extends Mode<Rules, Competitor, Show, Action> {
  readonly seats: number;
  readonly teamSize: number;
  create(rules: Rules): ShowGame;
}

function showMode(format: Format, seats: number, teamSize: number, description: string): ShowDefinition {
  return {
    description,
    noun: format === 'bake' ? ['bake', 'bakes'] : ['show', 'shows'],
    seats,
    teamSize,
    builds: competitors,
    create: (rules) => new ShowGame(rules, format, teamSize),
  };
}

export const showModes: Readonly<Record<ShowMode, ShowDefinition>> = {
  duel: showMode('bake', 2, 1, 'One against one, over three stages.'),
  trios: showMode('bake', 2, 3, 'Three against three.'),
  pairs: showMode('bake', 3, 2, 'Three teams of two.'),
  gauntlet: showMode('gauntlet', 6, 1, 'Six in a random order, one against one; the winner stays on.'),
  freeforall: showMode('freeforall', 6, 1, 'Six at once; a knock-out eliminates.'),
};
