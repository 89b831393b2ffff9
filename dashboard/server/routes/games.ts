// Single games: finding them, replaying them, and playing one by hand.
import * as z from 'zod';
import { parseGameNumber } from '../../../sim/base/numbers.js';
import { MAX_SEATS } from '../../../sim/engine/seeded-dice.js';
import type { Plan } from '../../../sim/plan/plan.js';
import { titleOf } from '../../../sim/reports/format.js';
import { RESULTS } from '../../../sim/results/columns.js';
import { type LineUp, lineUpOf, PLAY_LIMITS, placesIn, planFor } from '../../../sim/runs/play/line-up.js';
import { href } from '../../address.js';
import type { Services } from '../services.js';
import { filterFields, route, run, text, texts, whole } from './route.js';

const selectionFields = {
  ...filterFields,
  entrant: text.optional(),
  result: z.enum(RESULTS).optional(),
  from: z.coerce.number().optional(),
  to: z.coerce.number().optional(),
  having: texts.optional(),
};

const game = text.transform((given) => parseGameNumber('game', given));
const places = (name: string, most: number) => text.transform((given) => placesIn(name, given, most));
const flag = z.literal('1').transform(() => true);

/** The address of a game that is played by hand. */
const sitting = z.strictObject({
  run,
  seed: whole('seed', 0).optional(),
  game: game.optional(),
  seat: whole('seat', 0).optional(),
  sides: places('sides', MAX_SEATS).optional(),
  plays: texts.optional(),
  hint: text.optional(),
  choices: places('choices', PLAY_LIMITS.choices).optional(),
  failure: flag.optional(),
});

/** A line-up may name only strategies that are registered. */
function seated(input: z.output<typeof sitting>, services: Services): { id: string; plan: Plan; lineUp: LineUp } {
  const { id, manifest } = services.playableRun(input.run);
  const lineUp = lineUpOf(manifest.plan, input);
  services.registered.checkPlan(planFor(manifest.plan, lineUp));
  return { id, plan: manifest.plan, lineUp };
}

export const GAMES = {
  reads: {
    games: route(
      z.strictObject({ run, start: whole('start', 0).optional(), ...selectionFields }),
      ({ run: reference, start, ...selection }, services) =>
        services.analyse('findGames', services.run(reference), selection, start),
    ),

    results: route(z.strictObject({ run }), (input, services) =>
      services.analyse('resultsIn', services.run(input.run)),
    ),

    replay: route(
      z.strictObject({
        run,
        game,
        seat: whole('seat', 0).optional(),
        boards: text.transform((given) => (given === 'own' ? given : parseGameNumber('boards', given))).optional(),
      }),
      (input, services) =>
        services.consultGame('replayGame', services.playableRun(input.run), input.game, input.seat, input.boards),
    ),

    position: route(sitting, async (input, services) => {
      const { plan, lineUp } = seated(input, services);
      const options = { data: services.data, showFailure: input.failure };
      return { lineUp, ...(await services.consultGame('playByHand', plan, lineUp, input.choices ?? [], options)) };
    }),
  },
  actions: {
    'prepare-players': route(sitting, (input, services) => {
      const { id, plan, lineUp } = seated(input, services);
      const title = `Getting players ready for ${titleOf(plan.description.title, plan.mode)}`;
      const address = href('/play', {
        run: id,
        ...lineUp,
        sides: lineUp.sides.join('.'),
        choices: input.choices?.join('.'),
      });
      return services.jobs.begin({ title, noun: ['part', 'parts'], address }, (_job, perform) =>
        perform('prepareLineUp', [plan, lineUp, services.data]),
      );
    }),
  },
};
