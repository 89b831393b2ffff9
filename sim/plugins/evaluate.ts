import nodeModule, { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { InputError, RunError } from '../base/errors.js';
import { PACKAGE_NAME, PACKAGE_ROOT } from '../base/product.js';
import { asPlugin, scriptName } from './blame.js';
import { inPlugin } from './heartbeat.js';
import type { Bundle } from './plugin.js';

const OUR_IMPORTS = new RegExp(`require\\("(${PACKAGE_NAME}(?:/([\\w-]+))?)"\\)`, 'g');

// The registry imports this module only when it meets a plugin.
tameGlobals();

const exported = new Map<string, Promise<unknown>>();

/** Runs a bundle, once in each thread, and gives its default export. */
export function exportOf(bundle: Bundle): Promise<unknown> {
  if (!exported.has(bundle.hash)) standFor(bundle, evaluate(bundle));
  return exported.get(bundle.hash) as Promise<unknown>;
}

/** Settles what a bundle exports. */
export function standFor({ hash }: Bundle, value: unknown): void {
  exported.set(hash, Promise.resolve(value));
}

async function evaluate(bundle: Bundle): Promise<unknown> {
  const ours = new Map<string, unknown>();
  for (const [, name, kit] of bundle.code.matchAll(OUR_IMPORTS)) {
    const file = join(PACKAGE_ROOT, 'dist', kit === undefined ? 'index.js' : join('games', `${kit}.js`));
    // V8 takes a plain object's functions to be constant, and a module's to be changeable.
    ours.set(name, Object.freeze({ ...(await import(pathToFileURL(file).href)) }));
  }
  const provide = (name: string): unknown => {
    if (!ours.has(name) && !isBuiltin(name)) throw new RunError(`"${name}" must be imported by its name in quotes`);
    return ours.get(name) ?? nodeModule.createRequire(import.meta.url)(name);
  };
  const untouched: { __esModule?: boolean; default?: unknown } = {};
  const module = { exports: untouched };
  asPlugin(bundle, () => {
    const script = compileFunction(bundle.code, ['module', 'exports', 'require'], { filename: scriptName(bundle) });
    script(module, module.exports, provide);
  });
  const { exports } = module;
  const exportsNothing = exports?.__esModule || (exports === untouched && Object.keys(exports).length === 0);
  const value = exports?.default ?? (exportsNothing ? undefined : exports);
  if (value !== undefined) return value;
  throw new InputError(`${bundle.file}: has no default export; write "export default" before the game or strategy`);
}

/** Changes what a few globals do while a plugin's code is running, and only then. */
function tameGlobals(): void {
  const { random } = Math;
  Math.random = () => {
    if (!inPlugin()) return random();
    throw new RunError(
      'Math.random() is not reproducible; roll with table.roll() in a game, me.dice.roll() in a strategy',
    );
  };
  const { exit } = process;
  process.exit = (code) => {
    if (!inPlugin()) return exit.call(process, code);
    throw new RunError('it called process.exit()');
  };
  // Stdout is for results.
  const { stdout, stderr } = process;
  const { write } = stdout;
  stdout.write = (...args: unknown[]) =>
    inPlugin() ? Reflect.apply(stderr.write, stderr, args) : Reflect.apply(write, stdout, args);
}
