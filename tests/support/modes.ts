import { defaultGameOf } from '../../sim/catalogue/games.js';
import { ableStrategies, GAME_NAMES, loadGame } from '../../sim/plan/registry.js';

async function subjectOf(game, mode, definition) {
  const sample = await defaultGameOf(game, mode);
  const namesFor = (role) => Object.keys(ableStrategies(role, sample));
  return {
    game: game.name,
    mode,
    definition,
    sample,
    strategies: namesFor(definition),
    opponentStrategies: definition.opponents ? namesFor(definition.opponents) : [],
  };
}

const games = await Promise.all(GAME_NAMES.map((name) => loadGame(name)));

/** Every mode of every registered game, with the strategies that can play for the field and for its opponents. */
export const MODES = await Promise.all(
  games.flatMap((game) => Object.entries(game.modes).map(([mode, definition]) => subjectOf(game, mode, definition))),
);
