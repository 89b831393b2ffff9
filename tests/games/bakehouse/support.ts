import fc from 'fast-check';
import { makePlan } from '../../../sim/plan/make-plan.js';
import { compilePlan } from '../../../workers/compiled-plan.js';
import { opening } from '../../support/play.js';
import { continueScript } from '../../support/scripted-table.js';

export const [STRENGTH, SMARTS, FINESSE, STAMINA, SHOWMANSHIP, PASSION] = [0, 1, 2, 3, 4, 5];

export const SIXES = 'strength=6,smarts=6,finesse=6,stamina=6,showmanship=6,passion=6';

/** Sixes, with no quirk, and a signature skill that the scripts leave alone, so that no flourish is asked. */
export const PLAIN = `${SIXES},quirk=none,signature=passion`;

export const withTraits = (quirk, signature = 'passion') => `${SIXES},quirk=${quirk},signature=${signature}`;

const SEATS = { duel: 2, trios: 2, pairs: 3, gauntlet: 6, freeforall: 6, tour: 6 };

/** A show about to start. Seats after those in `entrants` are `PLAIN`. `play` takes a script in any nesting. */
export async function stage({ mode = 'duel', entrants = [], set = [] } = {}) {
  const { game, state } = await opening({
    game: 'bakehouse',
    mode,
    entrants: Array.from({ length: SEATS[mode] }, (_, seat) => entrants[seat] ?? PLAIN),
    set: ['quirks.none={}', ...set],
  });
  const play = (...script) => continueScript(game, state, script.flat(Number.POSITIVE_INFINITY));
  return { game, show: state, bakers: state.bakers, teams: state.teams, play };
}

/** A bake at complexity 0. With a 1 on the die, sixes score 17. */
export const easyBake = (skill = SMARTS, face = 1) => [skill, 0, face];

export const times = (count, entry) => Array(count).fill(entry);

export function knockOut(baker, fellAt = -1) {
  Object.assign(baker, { hp: 0, conscious: false, fellAt });
}

/** Moves to the last round of the bake. */
export function lastRound(show) {
  Object.assign(show, { stage: 2, round: 2, rounds: 8 });
  for (const baker of show.bakers) baker.unusedSkills = (1 << SMARTS) | (1 << FINESSE);
}

const STRATEGIES = ['allrounder', 'crowdpleaser', 'homebaker', 'showoff', 'brawler', 'random'];
export const between = (min, max) => fc.integer({ min, max });

export const anyStrategies = fc.array(fc.constantFrom(...STRATEGIES), { minLength: 6, maxLength: 6 });

/** Six sampled entrants, each with a strategy of its own. */
export async function mixedField({ mode, seed, rules, strategies }) {
  const plan = await makePlan({ game: 'bakehouse', mode, seed, rules: [rules], sample: 6 });
  return compilePlan({ ...plan, entrants: plan.entrants.map((each, n) => ({ ...each, strategy: strategies[n] })) });
}
