// The report's entry point.

import { CodeView } from "#code-view";
import { selectAll, watchScrollers } from "#dom";
import { setUpSorting, setUpTabs } from "#tables";
import { registerControl, saveState, startRouting } from "#view-state";

/**
 * Downloads the chart inside its export frame, which holds the caption.
 * @param {HTMLElement} figure
 */
function saveFigure(figure) {
  const frame = figure.getElementsByTagName("template")[0].content.children[0].cloneNode(true);
  frame.appendChild(figure.getElementsByTagName("svg")[0].cloneNode(true));
  const link = document.createElement("a");
  link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(frame))}`;
  link.download = `${figure.dataset.name}.svg`;
  link.click();
}

/**
 * Returns a function that loads the kernel's code view if the kernel is open.
 * @param {HTMLDetailsElement} kernel
 */
function setUpKernel(kernel) {
  // `toggle` also fires after the state is restored, which must not move the link's anchor.
  let isRecordedOpen = false;
  registerControl("open", {
    element: kernel,
    getState: () => (kernel.open ? "1" : ""),
    setState: (state) => void (kernel.open = isRecordedOpen = state === "1"),
  });
  const [codeView] = selectAll(kernel, ".code-view[data-packed]").map((root) => new CodeView(root));
  const loadIfOpen = async () => kernel.open && codeView?.load();
  kernel.addEventListener("toggle", () => {
    if (kernel.open !== isRecordedOpen) saveState(kernel);
    isRecordedOpen = kernel.open;
    loadIfOpen();
  });
  return loadIfOpen;
}

selectAll(document, ".tabs").forEach(setUpTabs);
[...document.querySelectorAll("table")].filter((table) => table.matches(".sortable")).forEach(setUpSorting);
for (const figure of selectAll(document, "figure")) {
  figure.querySelector(".save")?.addEventListener("click", () => saveFigure(figure));
}
const loaders = [...document.querySelectorAll("details")]
  .filter((details) => details.matches(".kernel"))
  .map(setUpKernel);
watchScrollers();
await startRouting(() => Promise.all(loaders.map((loadIfOpen) => loadIfOpen())));
document.body.dataset.ready = "";
