import { InputError } from '../base/errors.js';
import { admit } from './bundles.js';
import type { Bundle, PlanPlugin } from './plugin.js';

export type OpenPlugin = Bundle & PlanPlugin;

const kinds = new Map<string, PlanPlugin['kind']>();
const held = new Map<string, OpenPlugin>();
let offered: readonly OpenPlugin[] | undefined;

/** From now on this thread opens no file: it has these plugins and no others. */
export function offerOnly(plugins: readonly OpenPlugin[]): void {
  admit(plugins);
  offered = plugins;
}

export const isOffering = (): boolean => offered !== undefined;

export const offeredPlugins = (): readonly OpenPlugin[] => offered ?? [];

/** Makes a plugin's `file` stand for it, though there is no such file. */
export function remember(plugin: OpenPlugin): void {
  held.set(plugin.file, plugin);
}

/** Compiles a file that the user has named, tries it out, and admits it. */
export async function openPlugin(file: string): Promise<OpenPlugin> {
  if (held.has(file)) return held.get(file) as OpenPlugin;
  if (offered !== undefined) {
    const plugin = offered.find((each) => each.file === file);
    if (plugin === undefined) throw new InputError(`${file} was not named with --plugin`);
    return plugin;
  }
  const { bundleFile } = await import('./compile-file.js');
  return openBundle(await bundleFile(file));
}

/** Tries out a file that the user has named, once it is compiled, and admits it. */
export async function openBundle(bundle: Bundle): Promise<OpenPlugin> {
  const { inWatchedThread } = await import('./watchdog.js');
  const kind =
    kinds.get(bundle.hash) ?? (await inWatchedThread<Pick<PlanPlugin, 'kind'>>('plugin-trial.js', [bundle], {})).kind;
  kinds.set(bundle.hash, kind);
  admit([bundle]);
  return { ...bundle, kind };
}
