// Installs the dependencies if this is a fresh clone, compiles src/ to dist/, copies the providers' data files there,
// bundles the pages' script and styles, and writes the JSON Schema of the settings.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';

const compiler = 'node_modules/.bin/tsc';

function run(program, ...args) {
  if (spawnSync(program, args, { stdio: ['ignore', 2, 2] }).status !== 0) process.exit(1);
}

if (!existsSync(compiler)) run('npm', 'ci', '--include=dev', '--ignore-scripts');
// The compiler would leave behind what it made of a file that has since moved.
rmSync('dist', { recursive: true, force: true });
run(compiler);
for (const type of readdirSync('src/collectors')) {
  const path = `collectors/${type}/provider.yaml`;
  if (existsSync(`src/${path}`)) cpSync(`src/${path}`, `dist/${path}`);
}
const { build } = await import('esbuild');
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
