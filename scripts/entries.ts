import { existsSync, readdirSync } from 'node:fs';

const kits = readdirSync('sim/games')
  .map((game) => [`games/${game}`, `sim/games/${game}/kit.ts`])
  .filter(([, kit]) => existsSync(kit));

/** What designers import, and what runs their code or reads their workbooks. A game's `kit.ts` becomes `balancelab/<game>`. */
export const PLUGIN_ENTRIES: Readonly<Record<string, string>> = {
  index: 'library/index.ts',
  ...Object.fromEntries(kits),
  'plugin-trial': 'sim/plan/plugin-trial.ts',
  'read-workbook': 'sim/files/sheets/workbook-process.ts',
  'kept-replay': 'sim/runs/kept-replay-thread.ts',
};
