/** If one of these fails, run "npm run generate". */
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { freshLedger } from '../support/ledger.ts';
import { readSignatures, signaturesModule } from './signatures.ts';

const FOLDER = 'src/questions/declared';
const FILES = readdirSync(FOLDER).sort();

/** A file is named for its question, which it exports under the same name in camel case. */
const exportOf = (file) => file.replace('.ts', '').replace(/-(.)/g, (_, letter) => letter.toUpperCase());

test('the row types are those of the database', async () => {
  const text = signaturesModule(await readSignatures(await freshLedger()));
  await expect(text).toMatchFileSnapshot('../../src/schema/signatures.generated.ts');
});

test('the list of questions has every declaration', async () => {
  const lines = [
    '// "npm run generate" writes this file from the folder declared.',
    ...FILES.map((file) => `import { ${exportOf(file)} } from './declared/${file}';`),
    "import type { Question } from './question.ts';",
    '',
    `export const QUESTIONS: Question[] = [${FILES.map(exportOf).join(', ')}];\n`,
  ];
  await expect(lines.join('\n')).toMatchFileSnapshot('../../src/questions/all.generated.ts');
});

test('the list of commands has the name and the description of every question', async () => {
  const entries = await Promise.all(
    FILES.map(async (file) => {
      const { name, description, about, subcommand } = (await import(resolve(FOLDER, file)))[exportOf(file)];
      if (subcommand) return [];
      const facts = `name: '${name}', description: ${JSON.stringify(description)}, isAboutHistory: ${Boolean(about)}`;
      return `  { ${facts}, load: async (): Promise<Question> => (await import('./declared/${file}')).${exportOf(file)} },`;
    }),
  );
  const lines = [
    '// "npm run generate" writes this file, so that the help can name the questions without loading them.',
    "import type { Question } from './question.ts';",
    '',
    'export const QUESTION_LIST = [',
    ...entries.flat(),
    '];\n',
  ];
  await expect(lines.join('\n')).toMatchFileSnapshot('../../src/questions/list.generated.ts');
});
