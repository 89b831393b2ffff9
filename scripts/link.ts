// esbuild can split a bundle into shared chunks only as ES modules. This step makes them CommonJS, for two reasons.
// Node loads that faster. And V8 takes an ES module's imports and variables to be changeable, checking
// them at every use, while in CommonJS it compiles those that are never assigned again as constants.
import { compileFunction } from 'node:vm';
import { type ImportSpecifier, init, parse } from 'es-module-lexer';

await init;

const STATEMENT = -1;
const IMPORT_META = -2;

const MAKE_REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

/** An import statement as calls of `require`. All that it names are chunks, Node's modules or CommonJS packages. */
function asRequire(statement: string): string {
  const [, whole, named, source] =
    /^import (?:(?:\* as )?([\w$]+),? )?(?:(\{[^}]*\}) )?(?:from )?("[^"]+")$/.exec(statement) ?? [];
  if (source === undefined) throw new Error(`cannot link ${statement}`);
  const targets = [whole, named?.replaceAll(' as ', ': ')].filter((target) => target !== undefined);
  const required = `require(${source})`;
  return targets.length === 0 ? `${required};` : targets.map((target) => `const ${target} = ${required};`).join(' ');
}

/** The code with its import statements moved to the top as calls of `require`, and its chunks loaded likewise. */
function requiring(code: string, imports: readonly ImportSpecifier[], importMeta: string): string {
  const replacementOf = ({ d: kind, n: source }: ImportSpecifier): string | undefined => {
    if (kind === STATEMENT) return '';
    if (kind === IMPORT_META) return importMeta;
    return source?.endsWith('.cjs') ? `Promise.resolve().then(() => require("${source}"))` : undefined;
  };
  const body = imports.reduceRight((rest, each) => {
    const replacement = replacementOf(each);
    return replacement === undefined ? rest : rest.slice(0, each.ss) + replacement + rest.slice(each.se);
  }, code);
  const statements = imports.filter(({ d: kind }) => kind === STATEMENT).map(({ ss, se }) => code.slice(ss, se));
  return [...statements.map(asRequire), body].join('\n');
}

/**
 * Other files take a copy of each export as they load, and would never see a later value. This goes by the text, so an
 * export that only shares its name with something that changes must be renamed.
 */
function refuseIfReassigned(name: string, code: string): void {
  const word = `(?<![.\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`;
  const assignment = new RegExp(`${word}( ([-+*/%|&^?]{0,2}|<<|>>>?)= |\\+\\+|--)|(\\+\\+|--)${word}(?![.[-])`, 'g');
  const places = [...code.matchAll(assignment)].map(({ index }) => index);
  const inAFunction = places.some((place) => code[code.lastIndexOf('\n', place) + 1] === ' ');
  if (inAFunction || places.length > 1) throw new Error(`the export ${name} seems to change after it is declared`);
}

export function asCommonJs(written: string): string {
  // The form that esbuild gives to a chunk that is a whole CommonJS package.
  const code = written.replace(
    /^export default (.*);\n$/m,
    'var whole_package = $1;\nexport { whole_package as default };',
  );
  const [imports, exports] = parse(code);
  for (const { n: name, ln: local = name } of exports) refuseIfReassigned(local, code);
  const body = exports.length === 0 ? code : code.slice(0, code.lastIndexOf('\nexport {'));
  const linked = [
    '"use strict";',
    requiring(body, imports, '({ url: require("node:url").pathToFileURL(__filename).href })'),
    `module.exports = { __esModule: true, ${exports.map(({ n: name, ln: local }) => `${name}: ${local}`).join(', ')} };\n`,
  ].join('\n');
  // Any form that this file does not know then fails the build, and not some command.
  compileFunction(linked, ['exports', 'require', 'module', '__filename', '__dirname']);
  return linked;
}

/** An entry stays an ES module, with its exports as they were. */
export function asEntry(code: string): string {
  const [hashbang] = /^(#!.*\n)?/.exec(code) as RegExpExecArray;
  const body = code.slice(hashbang.length);
  return `${hashbang}${MAKE_REQUIRE}\n${requiring(body, parse(body)[0], 'import.meta')}`;
}
