import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Begun last, these would leave a core idle while they finish. */
const LONGEST =
  /\/(pages|reference|queue|failures|error-rates|docs|balanced|conformance|season-odds|command|run|faces|wrestlefest)\.test\.ts$/;

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number => +LONGEST.test(moduleId);
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

// Node parses these certificates at every start. The tests start it a thousand times, and reach no network.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    // Loading the source afresh for each file would take a sixth of the time. So a test must undo what it changes.
    isolate: false,
    // By default one core is left idle, which on two cores doubles the time.
    maxWorkers: '100%',
    // The test files already fill the cores, and every further worker would compile the game again.
    env: { BALANCELAB_WORKERS: '1' },
    sequence: { sequencer: LongestFirst },
    // No test is about speed; these only catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
