import { defineGame, defineMode } from '../../sim/api/index.js';
import { bakehouse, showModes, tour } from '../../sim/games/bakehouse/index.js';
import { allrounder, crowdpleaser } from './allrounder.js';
import { brawler, homebaker, showoff } from './habits.js';
import { bakersRoutine, brawlersRoutine, Coach, starsRoutine, touring } from './tour.js';

const inShows = { allrounder, crowdpleaser, homebaker, showoff, brawler };
const onTour = {
  allrounder: touring(allrounder, (rules) => new Coach(rules), 'weighs each scene and skill point'),
  crowdpleaser: touring(crowdpleaser, starsRoutine, 'works on the audience'),
  homebaker: touring(homebaker, bakersRoutine, 'works on its baking'),
  showoff: touring(showoff, bakersRoutine, 'works on its baking'),
  brawler: touring(brawler, brawlersRoutine, 'spars and socialises'),
};

const shows = Object.entries(showModes).map(([name, mode]) => [name, defineMode({ ...mode, strategies: inShows })]);

export default defineGame({
  ...bakehouse,
  modes: { ...Object.fromEntries(shows), tour: defineMode({ ...tour, strategies: onTour }) },
});
