#!/usr/bin/env node
import { Command } from 'commander';
import { PRODUCT_VERSION } from '../base/product.js';
import { addCheck } from './commands/check.js';
import { addGames, addRules } from './commands/games.js';
import { addNew } from './commands/new.js';
import { addExport, addQuery, addReplay, addReport } from './commands/report.js';
import { addMerge, addResume, addRun } from './commands/run.js';
import { addRename, addRm, addRuns } from './commands/runs.js';
import { addServe } from './commands/serve.js';
import { addSolve } from './commands/solve.js';
import { addStoredStudies } from './commands/stored-studies.js';
import { addStudies } from './commands/studies.js';
import { addTrain } from './commands/train.js';
import { addWorker } from './commands/worker.js';
import { reportFailure } from './failure.js';
import { watchOutput } from './output.js';

const program = new Command('sim')
  .description('A Monte Carlo balance simulator for tabletop games.')
  .version(PRODUCT_VERSION)
  .addHelpText('after', '\nStart with:\n  sim run --games 1e6\n\nEvery command has its own --help, with examples.')
  .exitOverride()
  .configureOutput({ outputError: () => {} });

// Each command imports its work only when it runs, which keeps start-up short.
for (const add of [
  addRun,
  addReport,
  addRuns,
  addReplay,
  addQuery,
  addSolve,
  addTrain,
  addStudies,
  addStoredStudies,
  addServe,
  addExport,
  addCheck,
  addNew,
  addGames,
  addRules,
  addResume,
  addRename,
  addRm,
  addMerge,
  addWorker,
])
  add(program);

watchOutput();

try {
  if (process.argv.length <= 2) program.help();
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
