import { Command } from '@commander-js/extra-typings';
import { writeFirstSettings } from '../../app/init.ts';
import { hasSettings, loadSettings, requireSources } from '../../app/settings.ts';
import { readVariables } from '../../settings/environment.ts';
import { findSettingsFile } from '../../settings/file.ts';
import { configOption } from '../options.ts';
import { print } from '../output/terminal.ts';
import { runService } from '../service.ts';

export const run = new Command('run')
  .addOption(configOption())
  .option('--no-migrate', 'refuse an outdated database rather than migrate it')
  .option('--init', 'do "gpuledger init" first, if there is neither a settings file nor a key')
  .action(async ({ config, migrate, init }) => {
    const variables = readVariables();
    if (init && !hasSettings(config, variables)) for (const line of writeFirstSettings(config, variables)) print(line);
    // A file that is missing at a reload is a mistake, and no reason to fall back on the keys alone.
    const path = findSettingsFile(config, variables);
    await runService(variables, {
      isDemo: false,
      migrate,
      loadSettings: () => requireSources(loadSettings(path, readVariables())),
    });
  });
