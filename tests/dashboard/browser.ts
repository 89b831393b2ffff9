import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => PROGRAMS.map((name) => join(folder, name)));
const executablePath = (process.env.CHROMIUM ? [process.env.CHROMIUM] : onPath).find(existsSync);

/** Without these, Chromium calls home. */
const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** About the widest that a machine has as its default. Verdana is as wide, where there is no DejaVu. */
const WIDE_FONTS = '"DejaVu Sans", Verdana';

function useFonts(fonts) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`body { font-family: ${fonts}, sans-serif !important }`);
  document.adoptedStyleSheets = [sheet];
}

/** A text's width in the page's font, in ems. */
function emsOf(text) {
  const ruler = document.createElement('canvas').getContext('2d');
  ruler.font = `100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width / 100;
}

function forgetDrafts() {
  for (const key of Object.keys(localStorage)) if (!key.endsWith('dismissed jobs')) localStorage.removeItem(key);
}

/** Defines tests that drive Chromium. Each fails on any console error, dialog, or request to another origin. */
export function inChromium(title, define) {
  if (executablePath === undefined) {
    const missing = 'there is no Chromium on PATH; install it, or set CHROMIUM to its path';
    process.stderr.write(`\nSKIPPED the browser tests of ${title}: ${missing}.\n`);
    test.runIf(process.env.CI)(title, () => expect.fail(`CI must run the browser tests, but ${missing}`));
    return;
  }
  describe(title, () => {
    let browser: Browser;
    // One page serves every test, since a fresh one costs more than most tests do.
    let page: Page;
    let visit = { origin: '', refusals: false };
    const problems = [];
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath, args: OFFLINE });
      page = await browser.newPage();
      page.setDefaultTimeout(60_000);
      await page.addInitScript(useFonts, WIDE_FONTS);
      page.on('console', (message) => {
        const expected = visit.refusals && /status of 4\d\d|ERR_(CONNECTION|EMPTY_RESPONSE)/.test(message.text());
        if (['error', 'warning'].includes(message.type()) && !expected) problems.push(message.text());
      });
      page.on('pageerror', (error) => problems.push(error.message));
      page.on('dialog', (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
      page.on('request', (request) => {
        if (new URL(request.url()).origin !== visit.origin) problems.push(`request: ${request.url()}`);
      });
    });
    afterAll(() => browser.close());
    afterEach(async () => {
      if (page.url().startsWith('http')) await page.evaluate(forgetDrafts);
      await page.goto('about:blank');
      expect(problems.splice(0)).toEqual([]);
    });

    /** `refusals` lets through the line that Chromium logs for each 4xx answer or lost connection, for tests that provoke one. */
    define(async (address, { refusals = false, colorScheme = 'light' as const } = {}) => {
      // The page before must stop polling before another origin is expected.
      if (new URL(address).origin !== visit.origin) await page.goto('about:blank');
      visit = { origin: new URL(address).origin, refusals };
      await page.setViewportSize({ width: 1280, height: 720 });
      await page.emulateMedia({ colorScheme });
      await page.goto(address);
      return page;
    });
  });
}

export const chart = (page, name) => page.locator(`[data-chart="${name}"]`);
export const targets = (page, name) => chart(page, name).locator('.targets [aria-label]');
export const figures = (page, name) => chart(page, name).locator('.figures text');
export const link = (page, name) => page.getByRole('link', { name, exact: true });
export const field = (page, label) => page.getByLabel(label, { exact: true });
export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** How many values are suggested depends on how much time there was to try them. */
export async function withoutSuggestions(page) {
  await page.getByText(/^We suggest|^No single number/).waitFor();
  while ((await button(page, 'Remove value 1').count()) > 0) await button(page, 'Remove value 1').click();
}

/** Waits for the texts of some elements to be as expected. */
export const textsOf = (locator) => expect.poll(() => locator.allTextContents(), { timeout: 60_000 });

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return readFileSync(await download.path(), 'utf8');
}

export async function csvOfChart(page, name) {
  return parse(await downloaded(page, chart(page, name).getByRole('button', { name: /as CSV/ })), {
    columns: true,
    bom: true,
  });
}

const PHONE = 380;

/** The HTML that sticks out of its card, other than within something that scrolls. */
function spills() {
  const scrolls = (element) =>
    element !== null && (getComputedStyle(element).overflowX !== 'visible' || scrolls(element.parentElement));
  return [...document.querySelectorAll('.card :not(svg *, .tip)')]
    .filter((part) => part.getBoundingClientRect().right > part.closest('.card').getBoundingClientRect().right + 1)
    .filter((part) => !scrolls(part.parentElement))
    .map((part) => part.outerHTML.slice(0, 100));
}

export async function expectToFitPhone(page) {
  // Ten digits take 5.6 ems in Arial, and 6.4 in the wide fonts.
  if (process.env.CI) expect(await page.evaluate(emsOf, '0123456789'), `install ${WIDE_FONTS}`).toBeGreaterThan(6.2);
  await page.setViewportSize({ width: PHONE, height: 720 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), { timeout: 60_000 }).toBe(PHONE);
  await expect.poll(() => page.evaluate(spills), { timeout: 60_000 }).toEqual([]);
}
