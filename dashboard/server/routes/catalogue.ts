// What can be played, and what became of the designer's last save.
import * as z from 'zod';
import { beforeAndAfter, runAsSaved } from '../saves/before-and-after.js';
import { outdatedNote } from '../saves/outdated.js';
import { nothing, route, run, text } from './route.js';

export const CATALOGUE = {
  reads: {
    catalogue: route(nothing, (_, { registered }) => registered.games),
    saved: route(nothing, (_, { registered }) => registered.watcher.status()),

    outdated: route(z.strictObject({ run }), (input, services) => {
      const { plan } = services.run(input.run).manifest;
      const { edition, watcher } = services.registered;
      const [note, earlier] = [outdatedNote(plan, edition), watcher.lastSave?.before];
      // If so, a comparison with this run shows more than the last save.
      const severalSaves = note !== null && earlier !== undefined && outdatedNote(plan, earlier) !== null;
      return { note, severalSaves };
    }),
  },
  actions: {
    'try-save': route(z.strictObject({ save: text, run }), beforeAndAfter),
    'run-as-saved': route(z.strictObject({ run: text }), runAsSaved),
  },
};
