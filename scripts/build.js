// Installs the dependencies if this is a fresh clone, bundles src/ into dist/, and writes the JSON Schema of the
// settings. It checks no types: "npm run lint" does that.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

/** Nearly every command loads these packages. Read as their hundreds of files, they would take most of its time. */
const BUNDLED_PACKAGES = [
  '@commander-js/extra-typings',
  'commander',
  'csv-parse',
  'csv-stringify',
  'd3-array',
  'dotenv',
  'drizzle-orm',
  'env-paths',
  'fast-string-width',
  'fastest-levenshtein',
  'luxon',
  'p-limit',
  'p-retry',
  'parse-duration',
  'postgres',
  'yaml',
  'zod',
];

if (!existsSync('node_modules/esbuild')) {
  const { status } = spawnSync('npm', ['ci', '--include=dev', '--ignore-scripts'], { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(1);
}
const { build } = await import('esbuild');
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: ['src/cli/main.ts', 'src/jobs/watchdog.ts', 'src/app/settings.ts'],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: Object.keys(dependencies).filter((name) => !BUNDLED_PACKAGES.includes(name)),
  // The CommonJS packages among the bundled ones load Node's own modules with `require`.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
await build({
  entryPoints: { app: 'src/web/browser/main.ts', style: 'src/web/styles/main.css', claim: 'src/web/styles/claim.css' },
  outdir: 'dist/web/assets',
  bundle: true,
  minify: true,
  logLevel: 'warning',
});
chmodSync('dist/cli/main.js', 0o755);

const { settingsJsonSchema } = await import('../dist/app/settings.js');
writeFileSync('gpuledger.schema.json', `${JSON.stringify(settingsJsonSchema(), null, 2)}\n`);
