// One pane of the code view: one definition, under one strategy, at one stage.

import { createElement, selectAll } from "#dom";

/**
 * @import { Line, Origin, Strategy } from "#code-view"
 * @typedef {object} SourceView
 * @property {(sourceIndex: number) => string} getFileName
 * @property {(origin: Origin, shouldScroll: boolean) => void} highlight
 */

/**
 * @param {{strategy: Strategy, definition: string, stageIndex: number, stageTitle: string}} subject
 * @param {SourceView} source
 */
export function createPane({ strategy, definition, stageIndex, stageTitle }, source) {
  const ownFunctions = strategy.functions.filter((f) => f.definition === definition && f.stages[stageIndex].length > 0);
  const sites = strategy.inlineSites[stageIndex];
  const site = Object.hasOwn(sites, definition) ? sites[definition] : undefined;
  const functions = site ? [strategy.functions[site.functionIndex]] : ownFunctions;
  const inlinedIndices = new Set(site?.lineIndices);

  const code = createElement("pre", "");
  for (const { symbol, bytes, stages } of functions) {
    code.append(createElement("span", "line symbol", bytes === null ? symbol : `${symbol} (${bytes} bytes)`));
    stages[stageIndex].forEach((line, index) => {
      const element = code.appendChild(createLine(line, index + 1, source));
      element.classList.toggle("inlined", inlinedIndices.has(index));
    });
  }
  if (functions.length === 0) {
    code.append(createElement("span", "line gap", "No code can be traced to this definition."));
  }
  setUpRovingFocus(code);

  const swatch = createElement("i", "swatch");
  swatch.style.background = strategy.colour;
  const relation = inlinedIndices.size > 0 ? "inlined into" : "within its caller";
  const title = `${strategy.name}, ${stageTitle}${site ? `: ${relation} ${functions[0].symbol}` : ""}`;
  return createElement("div", "listing", createElement("div", "listing-title", swatch, title), code);
}

/**
 * @param {Line} line
 * @param {number} lineNumber
 * @param {SourceView} source
 */
function createLine([text, className, mark, origin], lineNumber, source) {
  const line = createElement("span", `line ${className}`, createElement("span", "text", text));
  line.dataset.line = String(lineNumber);
  if (mark) line.dataset.mark = mark;
  line.addEventListener("pointerenter", () => source.highlight(origin, false));
  if (origin) {
    const link = createElement("button", "source-link", `hs:${origin[1]}`);
    link.title = link.ariaLabel = `${source.getFileName(origin[0])}, line ${origin[1]}`;
    link.tabIndex = -1;
    link.addEventListener("focus", () => source.highlight(origin, true));
    // The whole line is the target for a finger.
    line.addEventListener("click", () => source.highlight(origin, true));
    line.prepend(link);
  }
  return line;
}

/**
 * Makes the pane's source links one tab stop, within which the arrow keys move.
 * @param {HTMLElement} code
 */
function setUpRovingFocus(code) {
  const links = selectAll(code, ".source-link");
  const firstLink = links.find((link) => link.matches(".inlined > *")) ?? links[0];
  if (!firstLink) return;
  firstLink.tabIndex = 0;
  // Firefox would otherwise make the scrolling pane a second tab stop.
  code.tabIndex = -1;
  code.addEventListener("keydown", (event) => {
    const index = links.findIndex((link) => link === event.target);
    const nextIndex = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: links.length - 1 }[event.key];
    if (index < 0 || nextIndex === undefined || !links[nextIndex]) return;
    event.preventDefault();
    for (const link of links) link.tabIndex = link === links[nextIndex] ? 0 : -1;
    links[nextIndex].focus();
  });
}
