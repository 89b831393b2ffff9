// Single games: finding them, and replaying them.
import * as z from 'zod';
import { RESULTS } from '../../../sim/results/columns.js';
import { filterFields, route, run, text, texts, whole } from './route.js';

const selectionFields = {
  ...filterFields,
  entrant: text.optional(),
  result: z.enum(RESULTS).optional(),
  from: z.coerce.number().optional(),
  to: z.coerce.number().optional(),
  having: texts.optional(),
};

export const GAMES = {
  reads: {
    games: route(
      z.strictObject({ run, start: whole('start', 0).optional(), ...selectionFields }),
      ({ run: reference, start, ...selection }, services) =>
        services.analyse('findGames', services.run(reference), selection, start),
    ),

    replay: route(
      z.strictObject({ run, game: whole('game', 0), seat: whole('seat', 0).optional() }),
      (input, services) => services.consultGame('replayGame', services.playableRun(input.run), input.game, input.seat),
    ),
  },
  actions: {},
};
