/**
 * Road to the Slaughter Bowl (2015), a sketch written for the Threeforged design contest. It has next to no numbers:
 * data/slaughterbowl holds ours, and docs/slaughterbowl.md lists our rulings.
 */
import type { GameDefinition, Mode, Role } from '../../api/index.js';
import type { Choice, Day } from './day.js';
import { GameDay } from './game-day.js';
import { type PlayerSheet, players } from './players.js';
import { type Opponent, opponents, type Rules, rules, TEAM_SIZES } from './rules.js';

export const slaughterbowl: Omit<GameDefinition<Rules>, 'modes'> = {
  name: 'slaughterbowl',
  title: 'Slaughter Bowl',
  description: 'Fantasy football: a team of underdogs against a tray of coloured dice.',
  credit: 'Road to the Slaughter Bowl, a Threeforged contest entry (2015)',
  caveat: 'The source gives the tray sizes and no other numbers: stats, morale, dice counts and the clock are ours.',
  version: 1,
  rules,
};

export const gm: Role<Rules, Day, Choice> = { builds: opponents };

export const gameday: Mode<Rules, PlayerSheet | Opponent, Day, Choice> = {
  description: 'One match of two halves: a team against an opponent run by the GM.',
  noun: ['Game Day', 'Game Days'],
  builds: players,
  teamSize: ({ teamSize }) => ({ ...TEAM_SIZES, default: teamSize }),
  create: (inForce) => new GameDay(inForce),
};
