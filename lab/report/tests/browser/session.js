// One browser, and the directory of sample pages that it visits.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { extractText } from "unpdf";

/** @import { Browser, Page } from "puppeteer-core" */

export const DESKTOP = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 800 };

export class Session {
  /** @type {Browser | undefined} */
  browser;

  /**
   * @param {string} directory
   * @param {boolean} isChromium Some emulation exists only in its protocol.
   */
  constructor(directory, isChromium) {
    this.directory = directory;
    this.isChromium = isChromium;
  }

  /**
   * Runs `check` on a page, and fails if the page logged an error or requested anything but itself.
   * @param {string} address A page's name, and perhaps a fragment: `small#table`.
   * @param {(page: Page) => Promise<void>} check
   * @param {import("puppeteer-core").Viewport} viewport
   */
  async visit(address, check, viewport = DESKTOP) {
    const [name, fragment] = address.split("#");
    const url = pathToFileURL(join(this.directory, `${name}.html`)).href;
    assert.ok(this.browser);
    const page = await this.browser.newPage();
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("request", (request) => {
      if (!request.url().startsWith(url) && !request.url().startsWith("data:")) errors.push(request.url());
    });
    try {
      await page.setViewport(viewport);
      await page.goto(fragment ? `${url}#${fragment}` : url);
      await waitUntilReady(page);
      await check(page);
    } finally {
      await page.close();
      assert.deepEqual(errors, []);
    }
  }
}

/** @param {Page} page */
export const waitUntilReady = (page) => page.waitForSelector("body[data-ready]");

/** @type {(page: Page, selector: string) => Promise<string[]>} */
export const getTexts = (page, selector) =>
  page.$$eval(selector, (found) => found.map((element) => element.textContent));

/** @type {(page: Page) => Promise<string>} */
export const getFragment = (page) => page.evaluate(() => location.hash);

/** @type {(page: Page, selector: string) => Promise<DOMRect>} */
export const getBounds = (page, selector) =>
  page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

/**
 * The text of each printed page.
 * @param {Page} page
 */
export async function printPages(page) {
  return (await extractText(Uint8Array.from(await page.pdf({ preferCSSPageSize: true })))).text;
}
