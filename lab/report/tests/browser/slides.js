import assert from "node:assert/strict";
import { it } from "node:test";

import { findClippedElements, findCrowdedLabels, findOverflowingSlides, findSmallText } from "./layout.js";
import { HOSTILE } from "./report.js";
import { PHONE, getBounds, getFragment, getTexts, printPages, waitUntilReady } from "./session.js";

/** @import { KeyInput, Page } from "puppeteer-core" */

/** 18 pt on a slide of 13.33 inches, which is 1280 px. */
const MIN_PROJECTED_PIXELS = 24;

/** @type {(page: Page, ...keys: KeyInput[]) => Promise<string>} */
async function pressKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return getFragment(page);
}

/** @type {(page: Page, fragment: string) => Promise<unknown>} */
const waitForFragment = (page, fragment) =>
  page.waitForFunction((expected) => location.hash === expected, { polling: 50 }, fragment);

/** @param {import("./session.js").Session} session */
export function defineSlideTests(session) {
  it("presents the lecture", (t) =>
    session.visit("lecture#slide-5", async (page) => {
      await t.test("every slide fits, with no text under 18 pt", async () => {
        assert.deepEqual(await page.evaluate(findOverflowingSlides), []);
        assert.deepEqual(await page.evaluate(findSmallText, ".slide", MIN_PROJECTED_PIXELS), []);
        assert.deepEqual(await page.evaluate(findCrowdedLabels), []);
      });
      await t.test("each chart is followed by a sentence with its result", async () => {
        const sentences = await page.$$eval("figure", (figures) =>
          figures.map((figure) => figure.nextElementSibling?.textContent ?? ""),
        );
        assert.ok(sentences.length > 5);
        for (const sentence of sentences) assert.match(sentence, /\d|frontier/);
      });
      await t.test("keys and buttons navigate, and Space advances after a click", async () => {
        assert.equal(await pressKeys(page, "ArrowRight"), "#slide-6");
        assert.equal(await pressKeys(page, "Home", "ArrowLeft"), "#slide-1");
        await page.click("#next");
        await page.click("#previous");
        assert.equal(await pressKeys(page, " "), "#slide-2");
      });
      await t.test("a number jumps, and so does a click in the overview", async () => {
        assert.equal(await pressKeys(page, "1", "2", "Enter"), "#slide-12");
        await pressKeys(page, "o");
        assert.ok((await getBounds(page, ".current")).width < 400);
        await page.click(".frame:has(#slide-14)");
        assert.equal(await getFragment(page), "#slide-14");
        assert.equal((await getBounds(page, ".current")).width, 1280);
      });
      await t.test("an answer is hidden until the next key press", async () => {
        const getOpacity = () => page.$eval(".current .step", (step) => getComputedStyle(step).opacity);
        const lastSlide = await pressKeys(page, "End");
        assert.equal(await getOpacity(), "0");
        assert.equal(await pressKeys(page, " "), `${lastSlide}-1`);
        assert.equal(await getOpacity(), "1");
      });
      await t.test("on an upright phone every slide reflows", async () => {
        await page.setViewport(PHONE);
        await page.addStyleTag({
          content: ".frame, .step { display: block !important; position: static !important; }",
        });
        assert.equal((await getBounds(page, ".current .slide")).left, 0);
        assert.deepEqual(await page.evaluate(findClippedElements, "html, nav, .chart, .column"), []);
        assert.deepEqual(await page.evaluate(findSmallText, ".slide", 12), []);
      });
    }));

  it("shows notes, the next slide and a timer in a presenter window that drives the projected one", () =>
    session.visit("lecture#slide-2", async (audience) => {
      const popup = new Promise((resolve) => audience.once("popup", resolve));
      await audience.click("#open-presenter");
      const presenter = /** @type {Page} */ (await popup);
      await waitUntilReady(presenter);
      await presenter.keyboard.press("ArrowRight");
      await waitForFragment(audience, "#slide-3");
      assert.match((await getTexts(presenter, "#notes"))[0], /type checker picks an instance/);
      assert.doesNotMatch((await getTexts(audience, "body"))[0], /type checker picks an instance/);
      const visibleSlides = await presenter.$$eval(".slide", (slides) =>
        slides.filter((slide) => slide.checkVisibility({ visibilityProperty: true })).map((slide) => slide.id),
      );
      assert.deepEqual(visibleSlides, ["slide-3", "slide-4"]);
      await presenter.waitForFunction(() => document.getElementById("timer")?.textContent !== "0:00");

      await audience.click("#next");
      await waitForFragment(presenter, "#slide-4");
      await presenter.close();
    }));

  it("embeds a picture and scales it to fit", () =>
    session.visit("image-deck", async (page) => {
      assert.equal(await page.$eval("img", (image) => image.naturalWidth), 3000);
      const { top, bottom } = await getBounds(page, "img");
      assert.ok(top > 0 && bottom < 720 && bottom - top > 300, `the image spans ${top} to ${bottom}`);
      assert.deepEqual(await page.evaluate(findSmallText, ".slide", MIN_PROJECTED_PIXELS), []);
      assert.doesNotMatch((await getTexts(page, "body"))[0], /secret/);
    }));

  it("fits a user's text, and shows it as text", () =>
    session.visit("hostile-deck", async (page) => {
      for (const selector of ["title", "h1", ".haskell .line", ".generated .line"]) {
        assert.ok(
          (await getTexts(page, selector)).some((text) => text.includes(HOSTILE)),
          selector,
        );
      }
      assert.equal(await page.$("img"), null);
      assert.deepEqual(await page.evaluate(findOverflowingSlides), []);
      assert.deepEqual(await page.evaluate(findCrowdedLabels), []);
    }));

  if (!session.isChromium) return;

  it("turns the slide on a swipe, and pans instead once zoomed", () =>
    session.visit(
      "lecture#slide-2",
      async (page) => {
        const swipeLeft = async () => {
          const touch = await page.touchscreen.touchStart(180, 300);
          for (const x of [150, 100, 40]) await touch.move(x, 300);
          await touch.end();
        };
        await swipeLeft();
        await waitForFragment(page, "#slide-3");
        await (await page.createCDPSession()).send("Emulation.setPageScaleFactor", { pageScaleFactor: 2 });
        await swipeLeft();
        await page.waitForFunction(() => (visualViewport?.offsetLeft ?? 0) > 0);
        assert.equal(await getFragment(page), "#slide-3");
      },
      { ...PHONE, hasTouch: true, isMobile: true },
    ));

  it("prints a page a slide, even with figures missing", () =>
    session.visit("partial-lecture", async (page) => {
      assert.deepEqual(await page.evaluate(findOverflowingSlides), []);
      assert.equal((await printPages(page)).length, (await page.$$(".slide")).length);
    }));
}
