import { isUtf8 } from 'node:buffer';
import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type BuildFailure, build, type Plugin as EsbuildPlugin } from 'esbuild';
import { InputError } from '../base/errors.js';
import { PACKAGE_NAME, PACKAGE_ROOT } from '../base/product.js';
import { unknown } from '../base/suggestions.js';
import { readBytes } from '../files/text.js';
import { besidePlugin } from './blame.js';
import { hashOf } from './bundles.js';
import { type Bundle, CODE_FILE } from './plugin.js';

/** Our own package stays out of the bundle, so a plugin needs no installed copy, and its hash is the same anywhere. */
const leaveOutOurs: EsbuildPlugin = {
  name: PACKAGE_NAME,
  setup(bundler) {
    const kits = readdirSync(join(PACKAGE_ROOT, 'dist', 'games')).map((file) => basename(file, '.js'));
    const ours = [PACKAGE_NAME, ...kits.map((kit) => `${PACKAGE_NAME}/${kit}`)];
    bundler.onResolve({ filter: new RegExp(`^${PACKAGE_NAME}(/|$)`) }, ({ path }) =>
      ours.includes(path) ? { path, external: true } : { errors: [{ text: unknown('module', path, ours) }] },
    );
  },
};

/** Is told what a compilation depends on, before that is read. Paths are absolute. */
export interface Onlooker {
  onSource(file: string): void;
  /** A folder in which an import is looked for. */
  onSearch(folder: string): void;
}

const telling = ({ onSource, onSearch }: Onlooker): EsbuildPlugin => ({
  name: 'onlooker',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => void onSearch(dirname(resolve(resolveDir, path))));
    bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => void onSource(path));
  },
});

/** Compiles a designer's file, without running any of it. */
export async function bundleFile(file: string, onlooker?: Onlooker): Promise<Bundle> {
  onlooker?.onSource(resolve(file));
  if (!isUtf8(readBytes(file))) throw new InputError(`cannot read ${file}: it is not UTF-8 text`);
  if (!CODE_FILE.test(file))
    throw new InputError(`${file}: a game or strategy must be a TypeScript or JavaScript file`);
  try {
    const { outputFiles } = await build({
      entryPoints: [resolve(file)],
      absWorkingDir: dirname(resolve(file)),
      bundle: true,
      write: false,
      format: 'cjs',
      platform: 'node',
      target: 'node20',
      // Otherwise a write to a frozen object would be ignored without a word.
      banner: { js: '"use strict";' },
      sourcemap: 'inline',
      sourcesContent: false,
      plugins: onlooker === undefined ? [leaveOutOurs] : [leaveOutOurs, telling(onlooker)],
      logLevel: 'silent',
      logOverride: { 'empty-import-meta': 'error' },
    });
    const code = outputFiles[0].text;
    return { file, hash: hashOf(code), code };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (first === undefined) throw error;
    const where = first.location ? `${besidePlugin(file, first.location.file)}:${first.location.line}` : file;
    const cause = first.text.replace(
      /(is currently not supported|is not available) with the "cjs".*/,
      'cannot be used',
    );
    throw new InputError(`${where}: ${cause}${where.startsWith(file) ? '' : ` (imported by ${file})`}`);
  }
}
