import { Command } from '@commander-js/extra-typings';
import { writeFirstSettings } from '../../app/init.ts';
import { readVariables } from '../../settings/environment.ts';
import { configOption } from '../options.ts';
import { print } from '../output/terminal.ts';

export const init = new Command('init').addOption(configOption()).action(({ config }) => {
  for (const line of writeFirstSettings(config, readVariables())) print(line);
  print('Nothing has been asked yet. "gpuledger run" starts recording.');
});
