/** If one of these fails, run "npm run generate". */
import { expect, test } from 'vitest';
import { freshLedger } from '../support/ledger.ts';
import { commandsPage } from './commands-page.ts';
import { questionsPage } from './questions-page.ts';
import { settingsPage } from './settings-page.ts';
import { readSignatures } from './signatures.ts';
import { sqlPage } from './sql-page.ts';

test('the reference has every question, view and function, with its columns', async () => {
  const ledger = await freshLedger();
  const signatures = await readSignatures(ledger);
  await expect(questionsPage(signatures)).toMatchFileSnapshot('../../docs/questions.md');
  await expect(await sqlPage(ledger, signatures)).toMatchFileSnapshot('../../docs/reference/sql.md');
});

test('the reference has every command, with its flags', async () => {
  await expect(await commandsPage()).toMatchFileSnapshot('../../docs/reference/commands.md');
});

test('the reference has every setting and variable', async () => {
  await expect(settingsPage()).toMatchFileSnapshot('../../docs/reference/settings.md');
});
