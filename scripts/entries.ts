import { existsSync, readdirSync } from 'node:fs';

const kits = readdirSync('sim/games')
  .map((game) => [`games/${game}`, `sim/games/${game}/kit.ts`])
  .filter(([, kit]) => existsSync(kit));

/** What designers import, and the threads that run their code. A game's `kit.ts` becomes `balancelab/<game>`. */
export const PLUGIN_ENTRIES: Readonly<Record<string, string>> = {
  index: 'library/index.ts',
  ...Object.fromEntries(kits),
  'plugin-trial': 'sim/plan/plugins/trial-thread.ts',
  'kept-replay': 'sim/analysis/kept-replay-thread.ts',
};
