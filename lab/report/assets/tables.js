// Sortable tables and tabs.

import { selectAll } from "#dom";
import { registerControl, saveState } from "#view-state";

/**
 * Cells without a figure go last in either direction.
 * @param {HTMLTableRowElement[]} rows
 * @param {HTMLTableCellElement} heading
 */
function sortRows(rows, heading) {
  const direction = heading.ariaSort === "descending" ? -1 : 1;
  return rows.toSorted((first, second) => {
    const [a, b] = [first.cells[heading.cellIndex], second.cells[heading.cellIndex]];
    if (!heading.classList.contains("number")) return direction * a.textContent.localeCompare(b.textContent);
    if (!a.dataset.value || !b.dataset.value) return Number(!a.dataset.value) - Number(!b.dataset.value);
    return direction * (Number(a.dataset.value) - Number(b.dataset.value));
  });
}

/**
 * The state is the sorted column's heading, after `-` if the order is descending.
 * @param {HTMLTableElement} table
 */
export function setUpSorting(table) {
  const headings = [...table.querySelectorAll("th")];
  const originalRows = [...table.tBodies[0].rows];
  const getState = () => {
    const heading = headings.find((candidate) => candidate.ariaSort);
    return heading ? `${heading.ariaSort === "descending" ? "-" : ""}${heading.textContent}` : "";
  };
  const setState = (/** @type {string} */ state) => {
    if (state === getState()) return;
    const sorted = headings.find(({ textContent }) => [textContent, `-${textContent}`].includes(state));
    for (const heading of headings) heading.ariaSort = null;
    if (sorted) sorted.ariaSort = state === sorted.textContent ? "ascending" : "descending";
    table.tBodies[0].append(...(sorted ? sortRows(originalRows, sorted) : originalRows));
  };
  for (const heading of headings) {
    heading.addEventListener("click", () => {
      const isDescending = heading.ariaSort ? heading.ariaSort === "ascending" : heading.classList.contains("number");
      setState(`${isDescending ? "-" : ""}${heading.textContent}`);
      saveState(table);
    });
  }
  registerControl("sort", { element: table, getState, setState });
}

/**
 * The state is the title of the tab.
 * @param {HTMLElement} tabs
 */
export function setUpTabs(tabs) {
  const buttons = selectAll(tabs, ".tab-bar button");
  const panels = selectAll(tabs, ".tab");
  const getState = () => buttons.slice(1).find((button) => button.ariaPressed === "true")?.textContent ?? "";
  const setState = (/** @type {string} */ title) => {
    const selected = buttons.find((button) => button.textContent === title) ?? buttons[0];
    buttons.forEach((button, index) => {
      button.ariaPressed = String(button === selected);
      panels[index].classList.toggle("shown", button === selected);
    });
  };
  for (const button of buttons) {
    button.addEventListener("click", () => {
      setState(button.textContent);
      saveState(tabs);
    });
  }
  registerControl("tab", { element: tabs, getState, setState });
}
