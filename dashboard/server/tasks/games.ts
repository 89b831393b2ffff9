import { findGames } from '../../../sim/reports/games-sql.js';
import { replayGame } from '../../../sim/runs/replay.js';

export const GAME_TASKS = { findGames, replayGame };
