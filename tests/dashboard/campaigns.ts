import { catalogue } from '../../sim/catalogue/games.js';
import { makePlan } from '../../sim/plan/make-plan.js';

const modes = (await catalogue()).flatMap((game) => game.modes.map(({ name }) => ({ game: game.name, mode: name })));
const plans = await Promise.all(modes.map((request) => makePlan(request)));

/** Every built-in mode that has titles, as its game and its name. */
export const CAMPAIGNS = plans.filter(({ description }) => description.titles).map(({ game, mode }) => [game, mode]);
