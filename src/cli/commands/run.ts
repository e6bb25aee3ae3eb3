import { type AddHelpTextContext, Command } from '@commander-js/extra-typings';
import { writeFirstSettings } from '../../app/init.ts';
import { hasSettings, loadSettings, requireSources } from '../../app/settings.ts';
import { readVariables } from '../../settings/environment.ts';
import { findSettingsFile } from '../../settings/file.ts';
import { VARIABLES } from '../../settings/variables.ts';
import { configOption } from '../options.ts';
import { print } from '../output/terminal.ts';
import { runService } from '../service.ts';

function variablesHelp({ command }: AddHelpTextContext): string {
  const help = command.createHelp();
  const width = Math.max(...Object.keys(VARIABLES).map((name) => name.length));
  const items = Object.entries(VARIABLES).map(([name, variable]) => {
    const text = variable.default ? `${variable.help} (default: ${variable.default})` : variable.help;
    return help.formatItem(name, width, text, help);
  });
  return ['', 'Variables, from the environment or from .env:', ...items].join('\n');
}

export const run = new Command('run')
  .addOption(configOption())
  .option('--no-migrate', 'refuse an outdated database rather than migrate it')
  .option('--init', 'do "gpuledger init" first, if there is neither a settings file nor a key')
  .addHelpText('after', variablesHelp)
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
