import { statfsSync } from 'node:fs';
import { orNothing } from '../base/errors.js';
import type { Plan } from '../plan/plan.js';
import { newColumn } from '../results/columns.js';
import { layoutOf } from '../results/tables.js';

const UNITS = ['bytes', 'kB', 'MB', 'GB', 'TB', 'PB'];

/** `25.1 MB`. */
export function showBytes(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const unit = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return `${Number((rounded / 1000 ** unit).toPrecision(3))} ${UNITS[unit]}`;
}

/** A row's size if no column has to widen. */
export function bytesPerGame(plan: Plan): number {
  const gameNumber = plan.games > 2 ** 32 ? 8 : 4;
  return layoutOf(plan).reduce((bytes, { type }) => bytes + newColumn(type, 0).BYTES_PER_ELEMENT, gameNumber);
}

/** Says so if this many more games of a plan will not fit beside a folder. */
export function spaceWarning(folder: string, plan: Plan, games: number): string | undefined {
  const [needed, free] = [games * bytesPerGame(plan), freeBytes(folder)];
  if (needed <= free) return undefined;
  const needs = `${plan.precision === undefined ? 'needs about' : 'may need up to'} ${showBytes(needed)}`;
  return `this run ${needs}, but the disk has ${showBytes(free)} free`;
}

function freeBytes(folder: string): number {
  const disk = orNothing(() => statfsSync(folder));
  // Some network disks give no size at all.
  return disk?.blocks ? disk.bavail * disk.bsize : Infinity;
}
