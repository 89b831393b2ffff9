import { once } from 'node:events';
import { expect } from 'vitest';

/** Starts `sim serve` on a free port in a workspace, with ways to call it as a page would. */
export async function serve(space, ...flags) {
  const child = space.start('serve', '--json', ...(flags.includes('--port') ? [] : ['--port', '0']), ...flags);
  const exited = once(child, 'exit');
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  const [printed] = await Promise.race([once(child.stdout, 'data'), exited.then(() => expect.fail(stderr))]);
  const { url } = JSON.parse(printed);
  const answer = async (response) => ({ status: response.status, body: await response.json() });
  return {
    url,
    get: async (name, params = {}) => answer(await fetch(`${url}/api/${name}?${new URLSearchParams(params)}`)),
    async post(name, input) {
      const options = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(input) };
      return answer(await fetch(`${url}/api/${name}`, options));
    },
    /** Reads a route that must answer. */
    async data(name, params) {
      const { status, body } = await this.get(name, params);
      expect(status, body.error).toBe(200);
      return body;
    },
    /** Waits for a job to be in some state, by default any but playing. */
    async job(id, ready = ({ status }) => status !== 'playing') {
      const current = async () => (await this.data('jobs')).find((job) => job.id === id);
      await expect.poll(async () => ready(await current()), { timeout: 120_000 }).toBe(true);
      return current();
    },
    async stop() {
      child.kill('SIGTERM');
      await exited;
      expect(stderr).toBe('');
    },
  };
}

/** Names that would be markup, a formula and SQL, if they were not kept as text. */
export const AWKWARD_NAMES = ['<img src=x onerror=alert(1)>', '=1+1', "</script>'); DROP TABLE runs; --"];

export const AWKWARD_ENTRANTS = AWKWARD_NAMES.flatMap((name, speed) => [
  '--entrant',
  `"${name}",speed=${speed},strength=${4 - speed},stamina=0`,
]);

export type Served = Awaited<ReturnType<typeof serve>>;
