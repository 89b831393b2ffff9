import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { parsedAhead, readData, readText, readYaml } from '../../sim/files/data-files.js';

test.each(['wrestlefest', 'slaughterbowl', 'bakehouse'])("%s's roster reads as if it were parsed now", (game) => {
  const folder = join(PACKAGE_ROOT, 'data', game);
  const file = join(folder, 'roster.yaml');
  const [ahead, now] = [readData('roster.yaml', folder, 'roster'), readYaml(file)];
  const paths = Object.keys(parsedAhead(readText(file)).items).map((path) => JSON.parse(path));
  const read = ({ value, where, comment }) => [value, paths.map(where), paths.map(comment), where(['elsewhere'])];
  expect(paths.length).toBeGreaterThan(2);
  expect(read(ahead)).toEqual(read(now));
});
