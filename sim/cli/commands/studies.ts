// A command for each study in the list.

import { type Command, Option } from 'commander';
import { refuse, unlessStopped } from '../../base/errors.js';
import { sayAtOnce } from '../../base/stderr.js';
import type { StudyOption } from '../../studies/command.js';
import { STUDIES } from '../../studies/list.js';
import type { ListedStudy } from '../../studies/study.js';
import { EXIT } from '../failure.js';
import {
  addPlayFlags,
  addPrecisionFlag,
  type CommonFlags,
  dataFolder,
  once,
  type PlayFlags,
  repeatable,
  requestFrom,
  whole,
  withCommonFlags,
} from '../flags.js';
import { forecaster } from '../forecast.js';
import { output } from '../output.js';
import { interruptibly, withPlayers } from '../playing.js';
import { startProgress, warnAtOnce } from '../progress.js';

type StudyFlags = CommonFlags & PlayFlags & Record<string, unknown>;

export function addStudies(program: Command): void {
  for (const study of STUDIES) {
    const command = program.command(study.name).description(study.description);
    const own = Object.entries(study.options).map(([key, option]) => [key, flagFor(option)] as const);
    for (const [, flag] of own) command.addOption(flag);
    for (const flag of addPlayFlags(command).options)
      flag.description = study.playHelp?.[`${flag.long}`] ?? flag.description;
    if (study.severalSeats) command.options.find(({ long }) => long === '--seats')?.argParser(once('--seats'));
    if (study.precision !== undefined) addPrecisionFlag(command, study.precision);
    for (const [flag, reason] of Object.entries(study.refused ?? {})) command.addOption(refusedFlag(flag, reason));
    withCommonFlags(command, study.examples).action((game: string | undefined, flags: StudyFlags) => {
      const given = Object.fromEntries(own.map(([key, flag]) => [key, flags[flag.attributeName()]]));
      const options = { ...given, precision: flags.precision };
      if (study.severalSeats)
        return perform(study, game, { ...flags, seats: undefined }, { ...options, seatCounts: flags.seats });
      return perform(study, game, flags, options);
    });
  }
}

function flagFor(option: StudyOption): Option {
  const flag = new Option(option.flag, option.help);
  const name = `--${flag.name()}`;
  if (option.type === 'switch') return flag;
  if (option.type === 'whole') return flag.argParser(whole(name, option.min, option.max));
  return option.type === 'list' || option.type === 'rules' ? flag.argParser(repeatable) : flag.argParser(once(name));
}

function refusedFlag(written: string, reason: string): Option {
  const flag = new Option(written).hideHelp();
  return flag.argParser(() => {
    refuse(`${flag.long}`, `${reason}`);
  });
}

/** Plays, stores and prints a study. */
async function perform(listed: ListedStudy, game: string | undefined, flags: StudyFlags, given: object): Promise<void> {
  const data = dataFolder(flags);
  // The pool comes first, so that the workers start up while the plans are made.
  const study = await withPlayers(flags, async (pool) => {
    const [{ runStudy }, kind] = await Promise.all([import('../../studies/study.js'), listed.load()]);
    const typed = [requestFrom(game, flags), given] as const;
    const [request, options] = kind.fromCommandLine?.(...typed) ?? typed;
    const progress = await startProgress(1, ['game', 'games']);
    const forecast = forecaster(sayAtOnce);
    const onProgress = (done: number, total: number): void => {
      progress.update(done, total);
      forecast(done, total, process.uptime());
    };
    const watchers = { onProgress, onLearning: progress.learning, onSolving: progress.solving, onWarning: warnAtOnce };
    return interruptibly((signal) =>
      unlessStopped(signal, runStudy(listed, request, options, pool, { data, signal, ...watchers })),
    ).finally(progress.stop);
  });
  if (study === undefined) return console.error('Interrupted. Nothing was stored.');
  const kind = await listed.load();
  const path = (await import('../../store/documents.js')).studyFile(data, study.study);
  if (flags.json) for (const warning of study.warnings) console.error(`warning: ${warning}`);
  await output(flags, { ...study, path }, async () =>
    (await import('../print/study.js')).printStudy(study, kind, flags),
  );
  if (kind.failed?.(study, given)) process.exitCode = EXIT.failed;
}
