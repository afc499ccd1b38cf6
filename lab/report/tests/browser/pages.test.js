// The pages in each browser that is installed. They are made from the synthetic results of
// tests/pages/sample.rs.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe } from "node:test";

import puppeteer from "puppeteer-core";

import { defineReportTests } from "./report.js";
import { Session } from "./session.js";
import { defineSlideTests } from "./slides.js";

const findProgram = (/** @type {string[]} */ ...names) =>
  spawnSync("which", names, { encoding: "utf8" }).stdout.split("\n")[0];

const directory = mkdtempDisposableSync(join(tmpdir(), "dictlab-pages-"));

before(() => {
  const command = ["run", "--quiet", "--package", "dictlab-report", "--example", "sample-pages", directory.path];
  execFileSync("cargo", command, { stdio: ["ignore", "ignore", "inherit"] });
});
after(() => directory.remove());

/** @type {import("puppeteer-core").LaunchOptions[]} */
const BROWSERS = [
  {
    browser: "chrome",
    executablePath: findProgram("chromium"),
    // Chromium refuses to start its sandbox as root.
    args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    pipe: true,
  },
  { browser: "firefox", executablePath: findProgram("firefox-esr", "firefox") },
];

for (const options of BROWSERS) {
  const isChromium = options.browser === "chrome";
  describe(`${options.browser}`, { skip: !isChromium && !options.executablePath && "not installed" }, () => {
    const session = new Session(directory.path, isChromium);
    before(async () => void (session.browser = await puppeteer.launch({ ...options, timeout: 120_000 })));
    after(() => session.browser?.close());
    describe("report", () => defineReportTests(session));
    describe("slides", () => defineSlideTests(session));
  });
}
