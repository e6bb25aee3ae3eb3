import { defineConfig } from 'vitest/config';

const shared = {
  globalSetup: 'test/support/global-setup.ts',
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000, interval: 100 } },
};

/** These start whole processes, drive a browser, upgrade whole ledgers, or have Postgres plan the largest queries a thousand times. */
const SLOW = [
  'test/faults/*.test.ts',
  'test/app/upgrades/*.test.ts',
  'test/schema/{claims,runs,spend-months}.property.test.ts',
  'test/web/browser.test.ts',
];

export default defineConfig({
  test: {
    // The tests spend most of their time waiting for servers and other processes.
    maxWorkers: 4,
    // A test case is read and not imported, so watch mode must be told which test it belongs to.
    watchTriggerPatterns: [{ pattern: /\/testcases\//, testsToRun: () => './test/collectors/testcases.test.ts' }],
    projects: [
      {
        test: {
          ...shared,
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: [...SLOW, 'test/clusters/**'],
          testTimeout: 90_000,
          // Loading the source again for each file would take a seventh of the time. So these tests mock no module.
          isolate: false,
        },
      },
      { test: { ...shared, name: 'faults', include: SLOW, testTimeout: 300_000 } },
      { test: { ...shared, name: 'clusters', include: ['test/clusters/*.test.ts'], testTimeout: 180_000 } },
    ],
  },
});
