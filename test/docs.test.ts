import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { buildSettings } from '../src/app/settings.ts';
import { mappingSchema } from '../src/mapping/schema.ts';
import { VARIABLES } from '../src/settings/variables.ts';
import { demoLedger } from './support/demo.ts';
import { TEST_SECRETS } from './support/testcases.ts';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs', { recursive: true }).flatMap((name) => (name.endsWith('.md') ? join('docs', name) : [])),
];
const read = (path) => readFileSync(path, 'utf8');
const blocks = (path, language) =>
  [...read(path).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, block]) => block);

test("every query in the docs answers on the demo's data", async () => {
  const ledger = await demoLedger();
  const queries = PAGES.flatMap((page) => blocks(page, 'sql'));
  expect(queries.length).toBeGreaterThanOrEqual(10);
  for (const query of queries) expect((await ledger.rows(query)).length, query).toBeGreaterThan(0);
});

test('every variable of its own that gpuledger names is declared, and so is in the reference', () => {
  const files = readdirSync('src', { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  const names = new Set(files.flatMap((name) => read(join('src', name)).match(/\bGPULEDGER_[A-Z_]+/g) ?? []));
  expect([...names].sort()).toEqual(
    Object.keys(VARIABLES)
      .filter((name) => name.startsWith('GPULEDGER_'))
      .sort(),
  );
});

test('the pages of the manual that are written by hand have under 30,000 words', () => {
  const manual = PAGES.filter((page) => page.startsWith('docs')).map(read);
  const handWritten = manual.filter((text) => !text.split('\n')[2].startsWith('<!-- "npm run generate"'));
  expect(handWritten.join(' ').match(/\S+/g).length).toBeLessThan(30_000);
});

test('the example of a mapping is valid', () => {
  const [example] = blocks('docs/mappings.md', 'yaml');
  expect(mappingSchema.safeParse(parse(example)).error).toBeUndefined();
});

test('every example of settings is valid', () => {
  // The tutorial's provider is made up. The guide's settings need a cluster, and faults/guides.test.ts gives them one.
  const skipped = ['docs/adding-a-provider.md', 'docs/mappings.md', 'docs/guides/watch-a-cluster.md'];
  const pages = PAGES.filter((page) => !skipped.includes(page));
  const examples = pages.flatMap((page) => blocks(page, 'yaml'));
  expect(examples.length).toBeGreaterThan(0);
  const variables = { ...TEST_SECRETS, SLACK_WEBHOOK_URL: 'https://example.com/hook' };
  for (const example of examples)
    expect(() =>
      buildSettings({ sources: { p: { type: 'prime' } }, ...parse(example) }, example, variables),
    ).not.toThrow();
});

test('every link leads to a file and a heading that are there', () => {
  const anchorsOf = (path) =>
    read(path)
      .match(/^#+ .*/gm)
      .map((heading) =>
        heading
          .replace(/^#+ |[^\w -]/g, '')
          .toLowerCase()
          .replaceAll(' ', '-'),
      );
  for (const page of PAGES) {
    for (const [link, file, anchor] of read(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      expect(existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)), `${page}: ${link}`).toBe(true);
    }
  }
});
