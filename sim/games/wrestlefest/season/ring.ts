import type { Game, Holder, Side } from '../../../api/index.js';
import { BoutGame } from '../bout.js';
import { RoyaleGame } from '../royale.js';
import type { Rules, Wrestler } from '../rules.js';
import type { Match, Season, SeasonTable } from './state.js';

type MatchGame = Game<Wrestler, { readonly finish: string }, unknown>;

export interface MatchResult {
  /** Nobody, after a draw. */
  readonly winner: Holder | undefined;
  readonly finish: string;
}

export function matchGame(rules: Rules, match: Match): MatchGame {
  return (match === 'royale' ? new RoyaleGame(rules) : new BoutGame(rules, match)) as unknown as MatchGame;
}

/** A wrestler, or with no member his stable's tag team, as a side in a match. */
export function sideOf({ stables }: Season, { seat, member }: Holder): Side<Wrestler> {
  const { members, extras } = stables[seat];
  if (member !== undefined) return { name: members[member].name, members: [members[member]] };
  return { name: extras.tagTeam.name, members: extras.tagTeam.members.map((place) => members[place]) };
}

/** Plays a season's matches as the real games. Everyone starts each one unhurt. */
export class Ring {
  private readonly games = new Map<Match, MatchGame>();

  constructor(rules: Rules, matches: readonly Match[]) {
    for (const match of matches) this.games.set(match, matchGame(rules, match));
  }

  fight(
    season: Season,
    table: SeasonTable,
    match: Match,
    entrants: readonly Holder[],
    billing: string | undefined,
  ): MatchResult {
    const game = this.games.get(match) as MatchGame;
    const state = game.start(entrants.map((entrant) => sideOf(season, entrant)));
    const players = entrants.map(({ seat }) => seat);
    const { top, drawn } = table.play({ mode: match, game, state, players, billing });
    const winner = drawn ? undefined : entrants[top[0]];
    season.bouts++;
    if (winner !== undefined) season.boutsWon[winner.seat]++;
    return { winner, finish: state.finish };
  }
}
