// Installs the dependencies if this is a fresh clone, then compiles src/ to dist/ and bundles the report's script.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';

const compiler = 'node_modules/.bin/tsc';

function run(program, ...args) {
  if (spawnSync(program, args, { stdio: ['ignore', 2, 2] }).status !== 0) process.exit(1);
}

if (!existsSync(compiler)) run('npm', 'ci', '--include=dev', '--ignore-scripts');
run(compiler);
const { build } = await import('esbuild');
await build({
  entryPoints: ['src/web/browser/main.ts', 'src/web/browser/style.css'],
  outdir: 'dist/web/browser',
  bundle: true,
  minify: true,
  logLevel: 'warning',
  banner: {
    js: '/* Includes Apache ECharts (Apache-2.0, The Apache Software Foundation) and ZRender (BSD-3-Clause, Baidu Inc.). */',
  },
});
chmodSync('dist/cli/main.js', 0o755);
