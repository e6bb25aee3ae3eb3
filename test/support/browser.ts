import { existsSync } from 'node:fs';
import { execute, findOnPath } from '../../src/database/private/programs.ts';

const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

const installed = () =>
  process.env.CHROMIUM ??
  ['chromium', 'chromium-browser', 'google-chrome'].map(findOnPath).find(Boolean) ??
  [MAC_CHROME].find(existsSync);

/** The machine's Chromium or Chrome. As root on Debian, as in a container, it installs one. */
export async function findBrowser() {
  if (!installed() && process.getuid() === 0 && findOnPath('apt-get')) {
    await execute('apt-get', ['update', '-qq']);
    await execute('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium']);
  }
  if (!installed())
    throw new Error('The report is tested in Chromium: sudo apt install chromium, or set CHROMIUM to its path');
  return installed();
}
