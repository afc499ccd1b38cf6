// The code view. See Note [Packed listings] in src/page/code_view.rs, which writes the types below.

import { createPane } from "#code-pane";
import { selectAll, selectOne } from "#dom";
import { registerControl, saveState } from "#view-state";

/**
 * @typedef {[sourceIndex: number, lineNumber: number] | null} Origin
 * @typedef {[text: string, className: string, mark: string, origin: Origin]} Line
 * @typedef {object} Listing
 * @property {string} symbol
 * @property {string} definition
 * @property {boolean} isLibrary
 * @property {number | null} bytes
 * @property {Origin} origin
 * @property {Line[][]} stages
 * @typedef {{functionIndex: number, lineIndices: number[]}} InlineSite
 * @typedef {{name: string, colour: string, functions: Listing[], inlineSites: Record<string, InlineSite>[]}} Strategy
 * @typedef {{initialDefinition: string, stages: string[], strategies: Strategy[]}} Packed
 */

/**
 * @param {string} base64
 * @returns {Promise<Packed>}
 */
function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export class CodeView {
  /** @type {Packed | undefined} */
  #packed;
  /** @type {Promise<void> | undefined} */
  #loading;
  /** The value of each menu that differs from its default, by name. It is known before the listings are. */
  #choices = new Map();
  #root;
  #sources;
  #menus;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#sources = selectOne(root, ".sources");
    this.#menus = [...root.getElementsByTagName("select")];
    for (const menu of this.#menus) {
      const getState = () => this.#choices.get(menu.name) ?? "";
      const setState = (/** @type {string} */ value) => {
        if (value === getState()) return;
        this.#choices.set(menu.name, value);
        this.#render();
      };
      registerControl(menu.name, { element: menu, getState, setState });
      menu.addEventListener("change", () => {
        setState(menu.selectedOptions[0].defaultSelected ? "" : menu.value);
        saveState(menu);
      });
    }
  }

  load() {
    return (this.#loading ??= unpack(this.#root.dataset.packed ?? "").then((packed) => {
      this.#packed = packed;
      this.#fillMenus(packed);
      this.#render();
    }));
  }

  /** @param {Packed} packed */
  #fillMenus({ strategies, initialDefinition }) {
    const [definitionMenu, ...strategyMenus] = this.#menus;
    const functions = strategies.flatMap((strategy) => strategy.functions);
    for (const isLibrary of [false, true]) {
      const names = new Set(functions.filter((f) => f.isLibrary === isLibrary).map((f) => f.definition));
      const group = document.createElement("optgroup");
      group.label = isLibrary ? "Library" : "Kernel";
      for (const name of [...names].sort()) group.append(new Option(name, name, name === initialDefinition));
      if (names.size > 0) definitionMenu.append(group);
    }
    strategyMenus.forEach((menu, side) => {
      const defaultIndex = Math.min(side, strategies.length - 1);
      menu.append(...strategies.map(({ name }, index) => new Option(name, name, index === defaultIndex)));
    });
  }

  #render() {
    const packed = this.#packed;
    if (!packed) return;
    for (const { name, options } of this.#menus) {
      const chosen = [...options].find((option) => option.value === this.#choices.get(name));
      options.selectedIndex = (chosen ?? [...options].find((option) => option.defaultSelected))?.index ?? 0;
    }
    const [{ value: definition }, ...strategyMenus] = this.#menus;
    const strategies = strategyMenus.map((menu) => packed.strategies[menu.selectedIndex]);
    const source = {
      getFileName: (/** @type {number} */ index) =>
        selectOne(this.#sources.children[index], ".listing-title").textContent,
      highlight: this.#highlightSource.bind(this),
    };
    const panes = packed.stages.flatMap((stageTitle, stageIndex) =>
      strategies.map((strategy) => createPane({ strategy, definition, stageIndex, stageTitle }, source)),
    );
    selectOne(this.#root, ".panes").replaceChildren(...panes);
    for (const pane of panes) scrollToLine(selectOne(pane, "pre"), pane.querySelector(".inlined"));

    const listings = packed.strategies
      .flatMap((strategy) => strategy.functions)
      .filter((f) => f.definition === definition);
    const shown = listings.filter((listing) => strategies.some(({ functions }) => functions.includes(listing)));
    const origins = [...listings.map((f) => f.origin), ...shown.flatMap((f) => f.stages.flat().map((line) => line[3]))];
    this.#markSourceLines("highlighted", []);
    scrollToLine(this.#sources, this.#markSourceLines("used", origins)[0]);
  }

  /**
   * @param {Origin} origin
   * @param {boolean} shouldScroll
   */
  #highlightSource(origin, shouldScroll) {
    const [line] = this.#markSourceLines("highlighted", [origin]);
    if (shouldScroll) scrollToLine(this.#sources, line);
  }

  /**
   * Moves `className` to the lines at `origins`, and returns those lines.
   * @param {string} className
   * @param {Origin[]} origins
   */
  #markSourceLines(className, origins) {
    for (const line of selectAll(this.#sources, `.${className}`)) line.classList.remove(className);
    const getLine = (/** @type {Origin} */ origin) =>
      origin && selectOne(this.#sources.children[origin[0]], "pre").children[origin[1] - 1];
    const lines = origins.flatMap((origin) => getLine(origin) ?? []);
    for (const line of lines) line.classList.add(className);
    return lines;
  }
}

/**
 * Unlike `scrollIntoView`, this leaves the page where it is.
 * @param {HTMLElement} container
 * @param {Element | null | undefined} line
 */
function scrollToLine(container, line) {
  if (line instanceof HTMLElement) container.scrollTop = line.offsetTop - container.clientHeight / 4;
}
