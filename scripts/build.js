// Installs the dependencies if this is a fresh clone, then compiles src/ to dist/.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';

const compiler = 'node_modules/.bin/tsc';
const run = (program, ...args) => execFileSync(program, args, { stdio: ['ignore', 2, 2] });

if (!existsSync(compiler)) run('npm', 'ci', '--include=dev', '--ignore-scripts');
run(compiler);
chmodSync('dist/cli/main.js', 0o755);
