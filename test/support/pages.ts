/** Drives pages in a browser. */
import axe from 'axe-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { FIRST_DOWNLOAD_MS, launchBrowser } from './browser.ts';

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

/** Starts a browser for the tests of one file, and returns the function that opens a page in it. */
export function useBrowser() {
  let browser = null;
  beforeAll(async () => {
    browser = await launchBrowser();
  }, FIRST_DOWNLOAD_MS);
  afterAll(() => browser?.close());

  return async (url, options, prepare = () => {}) => {
    const page = await browser.newPage({ timezoneId: 'UTC', ...options });
    onTestFinished(() => page.close());
    const requests = [];
    const problems = [];
    page.on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => problems.push(message.text()));
    await prepare(page);
    await page.goto(url);
    return { page, requests, problems };
  };
}

/** Points at a place along the first row of a chart, given as a share of its width, and returns the tooltip. */
export async function tooltipAt(page, label, share) {
  const plot = page.getByRole('figure', { name: label }).first().locator('.plot').first();
  const { width, height } = await plot.boundingBox();
  await plot.hover({ position: { x: share * width, y: height / 2 } });
  return page.getByRole('tooltip').innerText();
}

/** Returns what axe-core finds serious or worse, and whatever sticks out to the side of the page. */
export async function flawsOf(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    const width = document.documentElement.clientWidth;
    const outside = [...document.querySelectorAll('body :not(path)')].filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return element.checkVisibility() && (left < -1 || right > width + 1);
    });
    return [
      ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
      ...outside.slice(0, 3).map((element) => `outside: ${element.outerHTML.slice(0, 200)}`),
    ];
  });
}

/** Returns the links and controls that are too small for a finger. */
export const smallTargetsOf = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('a, summary, button, select, input')]
      .filter((target) => target.checkVisibility())
      .filter((target) => Math.min(target.getBoundingClientRect().width, target.getBoundingClientRect().height) < 43.99)
      .map((target) => target.outerHTML.slice(0, 120)),
  );
