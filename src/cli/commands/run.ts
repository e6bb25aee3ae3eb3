import { Command } from '@commander-js/extra-typings';
import { loadSettings } from '../../app/settings.ts';
import { readVariables } from '../../settings/environment.ts';
import { configOption } from '../options.ts';

export const run = new Command('run')
  .description('migrate, then poll on schedule until stopped; start more for more capacity')
  .addOption(configOption())
  .option('--no-migrate', 'refuse an outdated database rather than migrate it')
  .action(async ({ config, migrate }) => {
    const variables = readVariables();
    const settings = loadSettings(config, variables);
    const { runService } = await import('../service.ts');
    await runService(variables, { isDemo: false, migrate, prepare: async () => settings });
  });
