/** Finds a browser, or downloads one without root and without changing the system. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { execute, findOnPath } from '../../src/database/private/programs.ts';
import { debianChromium, isDebian } from './debian-chromium.ts';

const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

const installedBrowser = () =>
  process.env.CHROMIUM ||
  ['chromium', 'chromium-browser', 'google-chrome'].map(findOnPath).find(Boolean) ||
  [MAC_CHROME].find(existsSync);

/** Playwright skips a download that it has finished before. It finds its own browser, so there is no path to return. */
async function downloadWithPlaywright() {
  await execute(resolve('node_modules/.bin/playwright-core'), ['install', '--only-shell', 'chromium']);
}

/** Where the machine has no browser, the first run downloads one. */
export const FIRST_DOWNLOAD_MS = 900_000;

export const launchBrowser = async () => chromium.launch({ executablePath: await findBrowser() });

/** Returns the `executablePath` for Playwright's `launch`, which is undefined for Playwright's own browser. */
async function findBrowser() {
  try {
    return installedBrowser() ?? (await (isDebian() ? debianChromium() : downloadWithPlaywright()));
  } catch (cause) {
    throw new Error('Could not download a browser. Install Chromium or Chrome, or set CHROMIUM to its path.', {
      cause,
    });
  }
}
