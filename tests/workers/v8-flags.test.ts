import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';

// The tag is a hash of the flags that bear on compiling. The script has its own process, as other tests set them.
const SCRIPT = `
import { cachedDataVersionTag, setFlagsFromString } from 'node:v8';
const before = cachedDataVersionTag();
const changed = () => cachedDataVersionTag() !== before;
const { simulate, solve } = await import('balancelab');
const match = { entrants: ['Bludgeon', 'Crazy Joe'], strategies: ['steady'], workers: 1 };
const seen = { loading: changed() };
await solve({ ...match, set: ['timeLimit=3'] });
seen.solve = changed();
await simulate({ ...match, games: 10, seed: 1 });
seen.simulate = changed();
setFlagsFromString('--max-inlined-bytecode-size-cumulative=10000');
console.log(JSON.stringify({ ...seen, settingOne: changed() }));
`;

test("the library leaves its caller's V8 flags as they were", () => {
  const printed = execFileSync(process.execPath, ['--input-type=module'], { input: SCRIPT, cwd: PACKAGE_ROOT });
  expect(JSON.parse(`${printed}`)).toEqual({ loading: false, solve: false, simulate: false, settingOne: true });
});
