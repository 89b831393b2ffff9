import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { init, parse } from 'es-module-lexer';

/** The names that a statement such as `import { a, b as c } from "x"` declares. */
function namesImported(statement: string): string[] {
  const clause = /^import\s([^"']*)\bfrom\s*["']/.exec(statement)?.[1] ?? '';
  return clause.split(/[{},]/).flatMap((item) => item.match(/[\w$]+(?=\s*$)/) ?? []);
}

function timesAssigned(name: string, code: string): number {
  const assignment = `(?<![.\\w$])${name.replaceAll('$', '\\$')}( (\\W{1,3})?= |\\+\\+|--)`;
  const comparisons = [' == ', ' === ', ' != ', ' !== ', ' <= ', ' >= '];
  return [...code.matchAll(new RegExp(assignment, 'g'))].filter(([, sign]) => !comparisons.includes(sign)).length;
}

/**
 * Moves the body of one of esbuild's chunks into a function, which is given the imports and returns the exports.
 * V8 takes a module's own variables and imports to be changeable, and checks them at every use. It knows which of a
 * function's are never assigned again, and compiles those in as constants.
 */
export function seal(code: string): string {
  const [imports, exports] = parse(code);
  const statements = imports.filter(({ d: dynamicAt }) => dynamicAt === -1).map(({ ss, se }) => code.slice(ss, se));
  const given = statements.flatMap(namesImported);
  const returned = [...new Set(exports.map(({ ln, n }) => ln ?? n))].filter((name) => !given.includes(name));
  // Other chunks would never see the later values of such an export.
  if (returned.some((name) => timesAssigned(name, code) > 1)) return code;

  const end = exports.length === 0 ? code.length : code.lastIndexOf('\nexport {');
  const body = statements.reduce((rest, statement) => rest.replace(`${statement};`, ''), code.slice(0, end));
  return [
    ...statements.map((statement) => `${statement};`),
    `const [${returned}] = (function (${given}) {${body}`,
    `return [${returned}];`,
    `})(${given});${code.slice(end)}`,
  ].join('\n');
}

export async function sealChunks(folder: string): Promise<void> {
  await init;
  for (const name of readdirSync(folder)) {
    const file = join(folder, name);
    writeFileSync(file, seal(readFileSync(file, 'utf8')));
  }
}
