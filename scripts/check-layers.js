// Fails if a folder of src/ imports from its own row or a later one, or if anything but src/app imports a registry.
// Biome finds the circles within a folder.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const ROWS = [
  ['model'],
  ['settings', 'schema'],
  ['http', 'database'],
  ['mapping'],
  ['collectors', 'ledger', 'queries'],
  ['polling', 'import', 'alerts'],
  ['questions'],
  ['jobs', 'web'],
  ['app'],
  ['demo'],
  ['cli'],
];

const folderOf = (path) => path.split('/')[0];
const rowOf = (path) => ROWS.findIndex((row) => row.includes(folderOf(path)));

function mistakeIn(file, imported) {
  if (imported.endsWith('/registry.ts') && folderOf(file) !== 'app') return 'only src/app may import a registry';
  const isAllowed = folderOf(imported) === folderOf(file) || (rowOf(imported) >= 0 && rowOf(imported) < rowOf(file));
  return isAllowed ? null : 'a folder may import only from the rows above its own (docs/architecture.md)';
}

for (const file of readdirSync('src', { recursive: true }).filter((path) => /\.tsx?$/.test(path))) {
  for (const [, path] of readFileSync(join('src', file), 'utf8').matchAll(/(?:from |import ?\(?)'(\.[^']+)'/g)) {
    const mistake = mistakeIn(file, join(dirname(file), path));
    if (!mistake) continue;
    console.error(`src/${file} imports ${path}, but ${mistake}.`);
    process.exitCode = 1;
  }
}
