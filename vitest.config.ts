import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Begun last, these would leave a core idle while they finish. */
const LONGEST =
  /\/(pages|journeys|worth|learning|reference|queue|failures|error-rates|docs|balanced|conformance|season-odds|command|run|faces|wrestlefest)\.test\.ts$/;

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number => +LONGEST.test(moduleId);
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

const ROOT = fileURLToPath(new URL('.', import.meta.url)).replaceAll('\\', '/');
const SOURCE = new RegExp(
  `^${ROOT.replace(/[^\w/]/g, '\\$&')}(sim|strategies|workers|library|dashboard/server)/.*\\.ts$`,
);

// Node parses these certificates at every start. The tests start it hundreds of times, and reach no network.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    // Vitest's own loader makes every use of an import a call, which slows hot loops. So Node loads the product.
    server: { deps: { external: [SOURCE] } },
    // Files share what is loaded and compiled, and the resident process. So a test must undo what it changes.
    isolate: false,
    // One more than the cores, since the tests of the pages and the queue spend much of their time waiting.
    maxWorkers: availableParallelism() + 1,
    // The test files already fill the cores, and every further worker would compile the game again.
    env: { BALANCELAB_WORKERS: '1' },
    sequence: { sequencer: LongestFirst },
    // No test is about speed; these only catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
