// Calls into a designer's code, and traces a failure there to its file and line.

import { SourceMap, type SourceMapping } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { inspect } from 'node:util';
import { ForbiddenWrite, InputError, RunError } from '../base/errors.js';
import { UnfinishedInnerGame } from '../engine/play.js';
import { enter, leave, markOf } from './heartbeat.js';
import { missingCardHint } from './missing-cards.js';
import type { Bundle, Plugin } from './plugin.js';

/** A failure whose message already names the plugin at fault. */
export class PluginError extends RunError {}

/** What stack traces call a bundle. */
export const scriptName = ({ hash }: Plugin): string => `plugin-${hash.slice(0, 12)}`;

/** The path of one of a bundle's sources, written as the user wrote the plugin's own. */
export function besidePlugin(file: string, source: string): string {
  return source === basename(file) ? file : join(dirname(file), source);
}

/** Any value, briefly and on one line. */
export function shown(value: unknown): string {
  return inspect(value, { depth: 1, breakLength: Infinity, maxArrayLength: 12, maxStringLength: 60 }).slice(0, 200);
}

/** The designer's file and line at which an error arose, or just the file. */
function placeOf(bundle: Bundle, error: unknown): string {
  const frame = new RegExp(`${scriptName(bundle)}:(\\d+):(\\d+)`).exec(error instanceof Error ? `${error.stack}` : '');
  const map = /sourceMappingURL=data:application\/json;base64,(\S+)\s*$/.exec(bundle.code);
  if (frame === null || map === null) return bundle.file;
  const sourceMap = new SourceMap(JSON.parse(Buffer.from(map[1], 'base64').toString()));
  const { originalSource, originalLine } = sourceMap.findEntry(+frame[1] - 1, +frame[2] - 1) as Partial<SourceMapping>;
  if (originalSource === undefined || originalLine === undefined) return bundle.file;
  const source = besidePlugin(bundle.file, decodeURIComponent(originalSource));
  return `${source === bundle.file ? '' : `${bundle.file}, in `}${source}:${originalLine + 1}`;
}

/** Whichever of some plugins is nearest the top of an error's stack. */
function nearestIn(bundles: readonly Bundle[], error: unknown): Bundle | undefined {
  const frames = error instanceof Error ? `${error.stack}`.split('\n') : [];
  return frames.flatMap((frame) => bundles.filter((each) => frame.includes(scriptName(each))))[0];
}

export function placeAmong(bundles: readonly Bundle[], error: Error): string | undefined {
  const bundle = nearestIn(bundles, error);
  return bundle && placeOf(bundle, error);
}

/** As `blame`, for an error of a bare game, where nobody saw whose code was running. */
export function blameAmong(bundles: readonly Bundle[], error: unknown): unknown {
  return blame(nearestIn(bundles, error) ?? bundles[0], error);
}

/** What to throw in place of whatever came out of a plugin's code. Our own signals pass through it untouched. */
export function blame(bundle: Bundle, error: unknown): unknown {
  if (error instanceof PluginError || error instanceof InputError || error instanceof UnfinishedInnerGame) return error;
  const thrown = error instanceof Error ? `${error.name}: ${error.message}` : `it threw ${shown(error)}`;
  // A write is noticed only afterwards, so its stack has the line that asked for the choice, and not the one at fault.
  const place = error instanceof ForbiddenWrite ? bundle.file : placeOf(bundle, error);
  return new PluginError(`${place}: ${error instanceof RunError ? error.message : thrown}${missingCardHint(error)}`, {
    cause: error,
  });
}

/** A function of a plugin's, made to run where the watchdog can see it, and to put its failures down to the file. */
export function watched<Args extends unknown[], T>(bundle: Bundle, call: (...args: Args) => T): (...args: Args) => T {
  const mark = markOf(bundle);
  return (...args) => {
    const outer = enter(mark);
    try {
      return call(...args);
    } catch (error) {
      throw blame(bundle, error);
    } finally {
      leave(outer);
    }
  };
}

export const asPlugin = <T>(bundle: Bundle, call: () => T): T => watched(bundle, call)();
