// Test files share a process and its modules, so a support file's own `afterAll` would serve only the first of them.
const waiting = [];

/** Has some work done when the test file that is running ends. */
export const afterThisFile = (work) => waiting.push(work);

const preparations = [];

/** Has some work done now, and again before each later test file is loaded. */
export function beforeEveryFile(work) {
  preparations.push(work);
  work();
}

export function prepare() {
  for (const work of preparations) work();
}

export async function cleanUp() {
  for (const work of waiting.splice(0).reverse()) await work();
}

/** Gives a function for a pool that is made when first asked for, and lasts until the end of the test file. */
export function poolPerFile(make) {
  let pool = null;
  return () => {
    if (pool !== null) return pool;
    afterThisFile(async () => {
      await pool.close();
      pool = null;
    });
    pool = make();
    return pool;
  };
}
