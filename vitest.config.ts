import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    // No test is about speed; these only catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
