import { GAME_NAMES, loadGame, strategiesOf } from '../../sim/plan/registry.js';

/** Every mode of every registered game, with the strategies of the field and of its opponents. */
export const MODES = (await Promise.all(GAME_NAMES.map((name) => loadGame(name)))).flatMap((game) =>
  Object.entries(game.modes).map(([mode, definition]) => ({
    game: game.name,
    mode,
    definition,
    strategies: Object.keys(strategiesOf(definition)),
    opponentStrategies: definition.opponents ? Object.keys(strategiesOf(definition.opponents)) : [],
  })),
);
