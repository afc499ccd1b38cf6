import assert from "node:assert/strict";
import { it } from "node:test";

import { findClippedElements, findCrossedLabels, findCrowdedLabels, findSmallText } from "./layout.js";
import { PHONE, getBounds, getFragment, getTexts, printPages } from "./session.js";

/** @import { Page } from "puppeteer-core" */

export const HOSTILE = `</script><img src=x onerror=alert(1)> "it's" & {{x}} | 階乗 факториал`;

const VIEW = "#kernel-horner .code-view";
const LAST_SOURCE_LINE = "factorial n = n * factorial (n - 1)";

/** @type {(page: Page) => Promise<string[]>} */
const listKernelRows = (page) => getTexts(page, "#table .shown tbody a");

/** @type {(page: Page) => Promise<string[]>} */
const listOpenKernels = (page) => getTexts(page, ".kernel[open] > summary b");

/** @type {(page: Page, id: string) => Promise<unknown>} */
const waitUntilAtTop = (page, id) =>
  page.waitForFunction(
    (id) => {
      const top = document.getElementById(id)?.getBoundingClientRect().top ?? NaN;
      const navBottom = document.getElementsByTagName("nav")[0].getBoundingClientRect().bottom;
      return top >= navBottom && top < navBottom + 20;
    },
    {},
    id,
  );

/** @param {import("./session.js").Session} session */
export function defineReportTests(session) {
  it("lays out eleven strategies and thirty kernels on a desktop and on a phone", (t) =>
    session.visit("large#&kernel-kernel-0.open=1", async (page) => {
      await t.test("the first screen says what is compared and what to choose", async () => {
        assert.match((await getTexts(page, ".comparison"))[0], /30 Haskell programs.* 11 strategies/);
        assert.deepEqual(await getTexts(page, ".recommendations dt"), ["For speed", "For code size", "For many types"]);
        assert.equal((await page.$$(".choices tbody tr")).length, 11);
        const { bottom } = await getBounds(page, ".choices");
        assert.ok(bottom <= 720, `the table ends at ${bottom}`);
      });
      await t.test("no table is cut off at 1280 px, in any tab", async () => {
        await page.$$eval(".tab", (tabs) => tabs.forEach((tab) => tab.classList.add("shown")));
        assert.deepEqual(await page.evaluate(findClippedElements, ".table"), []);
      });
      await t.test("no label is clipped, overlapped or equal to another kernel's", async () => {
        assert.deepEqual(await page.evaluate(findCrowdedLabels), []);
        const labels = await getTexts(page, "[data-name=time-by-kernel] .phone text");
        assert.equal(new Set(labels.filter((label) => label.includes("kernel"))).size, 30);
      });
      await page.setViewport(PHONE);
      await t.test("a phone shows all of each chart, legibly", async () => {
        assert.deepEqual(await page.evaluate(findClippedElements, "html, .chart, .chart > svg"), []);
        assert.deepEqual(await page.evaluate(findSmallText, "figure", 12), []);
        assert.deepEqual(await page.evaluate(findCrowdedLabels), []);
      });
      await t.test("a table that scrolls says so, and keeps its headings and kernel names in view", async () => {
        const table = "#table .table";
        await page.waitForSelector(`${table}.overflowing`);
        assert.equal(await page.$(".choices .overflowing"), null);
        await page.$eval(table, (element) => element.scrollTo(300, 300));
        const frame = await getBounds(page, table);
        assert.ok((await getBounds(page, `${table} table`)).top < frame.top - 200);
        assert.ok(Math.abs((await getBounds(page, `${table} th:nth-child(6)`)).top - frame.top) <= 1);
        assert.ok(Math.abs((await getBounds(page, `${table} tbody tr:nth-child(9) td`)).left - frame.left) <= 1);
      });
    }));

  it("sorts every tab by its ratio, under a description of that tab", () =>
    session.visit("small", async (page) => {
      const sortByDict = () => page.click("#table .shown th:nth-child(4) button");
      await sortByDict();
      assert.deepEqual(await listKernelRows(page), ["merge-sort", "horner", "factorial"]);
      await sortByDict();
      assert.deepEqual(await listKernelRows(page), ["factorial", "horner", "merge-sort"]);

      await page.click("#table .tab-bar button:nth-child(2)");
      assert.match((await getTexts(page, "#table .shown > p"))[0], /size of the machine code/);
      // In bytes merge-sort allocates most; as a ratio, least.
      await page.click("#table .tab-bar button:nth-child(3)");
      assert.match((await getTexts(page, "#table .shown > p"))[0], /allocates/);
      await sortByDict();
      assert.deepEqual(await listKernelRows(page), ["factorial", "horner", "merge-sort"]);
    }));

  it("restores the kernel, tab, sort, function and strategies from a copied link", async () => {
    let fragment = "";
    const expectedLines = ["low", "llvm", "asm"].flatMap((stage) =>
      ["mono", "erased"].map((strategy) => `  ${stage} 0 of Main.kernel under ${strategy}`),
    );
    await session.visit("small#kernel-factorial", async (page) => {
      await page.click("#kernel-factorial > summary");
      await page.waitForFunction(() => location.hash === "#kernels");
      await page.click("#table .tab-bar button:nth-child(2)");
      await page.click("#table .shown th:nth-child(3) button");
      await page.click("#kernel-horner > summary");
      await page.waitForSelector(`${VIEW} .panes .call`);
      await page.select(`${VIEW} [name=definition]`, "Main.kernel");
      await page.select(`${VIEW} [name=right]`, "erased");
      assert.deepEqual(await getTexts(page, `${VIEW} .symbol + .line .text`), expectedLines);
      fragment = await getFragment(page);
    });
    await session.visit(`small${fragment}`, async (page) => {
      assert.deepEqual(await listOpenKernels(page), ["horner"]);
      await waitUntilAtTop(page, "kernel-horner");
      assert.deepEqual(await getTexts(page, "#table .shown h4"), ["Code"]);
      assert.deepEqual(await listKernelRows(page), ["merge-sort", "horner", "factorial"]);
      assert.deepEqual(await getTexts(page, `${VIEW} .symbol + .line .text`), expectedLines);
      assert.equal(await getFragment(page), fragment);
    });
  });

  it("jumps to a heading and opens it, even beneath another open kernel, and goes back", () =>
    session.visit("small#kernel-factorial", async (page) => {
      await page.click("#table a[href='#kernel-merge-sort']");
      await waitUntilAtTop(page, "kernel-merge-sort");
      assert.deepEqual(await listOpenKernels(page), ["factorial", "merge-sort"]);
      await page.click("nav a[href='#method']");
      await waitUntilAtTop(page, "method");
      await page.evaluate(() => history.go(-2));
      await waitUntilAtTop(page, "kernel-factorial");
      assert.deepEqual(await listOpenKernels(page), ["factorial"]);
    }));

  it("links numbered lines of every stage to the source, by keyboard and by a tap", () =>
    session.visit(
      "small#kernel-horner",
      async (page) => {
        assert.equal((await page.$$(`${VIEW} .panes .source-link[tabindex="0"]`)).length, 6);
        await page.focus(`${VIEW} [name=right]`);
        for (const key of /** @type {const} */ (["Tab", "Tab", "ArrowDown"])) await page.keyboard.press(key);
        assert.deepEqual(await getTexts(page, `${VIEW} [data-line="2"]:focus-within .text`), [
          "  low 1 of Factorial.factorial under mono",
        ]);
        assert.deepEqual(await getTexts(page, `${VIEW} .highlighted`), [LAST_SOURCE_LINE]);

        await page.select(`${VIEW} [name=definition]`, "Main.kernel");
        const llvmLine = `${VIEW} .panes .listing:nth-child(4) [data-line="3"]`;
        await page.$eval(llvmLine, (line) => line.scrollIntoView({ block: "center" }));
        await page.click(`${llvmLine} .source-link`);
        assert.deepEqual(await getTexts(page, `${VIEW} .highlighted`), ["module Factorial (factorial) where"]);
        const { top, bottom } = await getBounds(page, `${VIEW} .highlighted`);
        assert.ok(top > 0 && bottom < PHONE.height, `the source line is at ${top}`);
      },
      PHONE,
    ));

  it("opens on a function that both sides have, and follows inlined code", () =>
    session.visit("inlined#kernel-factorial", async (page) => {
      assert.deepEqual(await getTexts(page, "[name=definition] :checked"), ["Main.kernel"]);
      await page.select("[name=definition]", "Factorial.factorial");
      const titles = await getTexts(page, ".panes .listing-title");
      assert.deepEqual(titles.slice(2, 5), [
        "mono, LLVM IR: within its caller Main.kernel",
        "dict, LLVM IR",
        "mono, assembly: inlined into Main.kernel",
      ]);
      assert.equal((await getTexts(page, ".inlined .text"))[0], "  asm 0 of Factorial.factorial under mono");
      const [pane, line] = [await getBounds(page, "pre:has(.inlined)"), await getBounds(page, ".inlined")];
      assert.ok(line.top >= pane.top && line.bottom <= pane.bottom);
    }));

  it("draws no line through a label of the advice chart", () =>
    session.visit("advice", async (page) => {
      assert.equal((await getTexts(page, ".wide text")).filter((text) => text.trim() === "recommended").length, 2);
      assert.deepEqual(await page.$eval(".wide svg", findCrossedLabels), []);
    }));

  it("shows a user's text as text, and saves a chart with its caption", () =>
    session.visit("hostile", async (page) => {
      await page.click("#run-1-kernels summary");
      await page.waitForSelector("#run-1-kernels .panes .line");
      for (const selector of ["summary span", ".teaches", ".kernel dd", ".sources .line", ".panes .line"]) {
        assert.ok(
          (await getTexts(page, selector)).some((text) => text.includes(HOSTILE)),
          selector,
        );
      }
      assert.equal(await page.$("img"), null);
      assert.deepEqual(await page.evaluate(findCrowdedLabels), []);

      const saved = await page.evaluate(() => {
        let link = document.createElement("a");
        HTMLAnchorElement.prototype.click = function () {
          link = this;
        };
        document.querySelector("figure")?.querySelector("button")?.click();
        const text = decodeURIComponent(link.href.slice(link.href.indexOf(",") + 1));
        const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
        return { name: link.download, isSvg: root instanceof SVGSVGElement, text: root.textContent };
      });
      assert.deepEqual([saved.name, saved.isSvg], ["run-1-summary.svg", true]);
      assert.match(saved.text, /further left is better[^]*Time \(log scale\)/);

      await page.setViewport(PHONE);
      assert.deepEqual(await page.evaluate(findClippedElements, "html"), []);
    }));

  if (!session.isChromium) return;

  it("follows dark mode in its charts", () =>
    session.visit("advice", async (page) => {
      const getTextColour = async (/** @type {string} */ value) => {
        await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
        return page.$eval(".chart text", (text) => getComputedStyle(text).fill);
      };
      assert.notEqual(await getTextColour("light"), await getTextColour("dark"));
    }));

  it("prints the summary with repeated headings, and the open kernels with their generated code", () =>
    session.visit("large#kernel-kernel-0", async (page) => {
      const pages = await printPages(page);
      assert.ok(pages.length <= 25, `${pages.length} pages`);
      const tablePages = pages.filter((text) => /1,000\s+20\.0/.test(text));
      assert.ok(tablePages.length > 2);
      for (const text of tablePages) assert.match(text, /Kernel\s+Size/);
      const text = pages.join("\n");
      assert.deepEqual(text.match(/The title of \S+/g), ["The title of kernel-0"]);
      assert.match(text, /asm 39 of Factorial.factorial under dict/);
    }));
}
