import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    // By default one core is left idle, which on two cores doubles the time.
    maxWorkers: '100%',
    // No test is about speed; these only catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
