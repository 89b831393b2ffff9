import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { workspace } from '../support/cli.js';

test('the page on series prints what it shows', () => {
  const page = readFileSync(join(PACKAGE_ROOT, 'docs', 'series.md'), 'utf8');
  const linesOf = (heading) =>
    page
      .split(`\`\`\`${heading}\n`)
      .slice(1)
      .flatMap((rest) => rest.split('\n```')[0].split('\n'));
  const wordsOf = (line) => [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
  const space = workspace();
  space.write('orchard.ts', linesOf('ts orchard.ts').join('\n'));
  const printed = linesOf('sh')
    .map((line) => space.text(...wordsOf(line).slice(1)))
    .join('\n');
  const shown = linesOf('text').filter((line) => line !== '…');
  expect(shown.length).toBeGreaterThan(10);
  expect(shown.filter((line) => !printed.includes(line))).toEqual([]);
});
