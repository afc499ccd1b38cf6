// Keeps the report's view in the URL fragment: `#kernel-horner&kernel-horner.right=erased`.
//
// The first part is the id to scroll to. Each parameter is the state of one control, and is omitted
// while the control is in its default state.

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => string} getState "" in the default state.
 * @property {(state: string) => void} setState Treats an unknown `state` as "".
 */

/** @type {Map<string, Control>} */
const controls = new Map();

/**
 * @param {string} name Numbered if the enclosing section or kernel has several of that name.
 * @param {Control} control
 */
export function registerControl(name, control) {
  const prefix = `${control.element.closest("[id]")?.id}.${name}`;
  let key = prefix;
  for (let number = 2; controls.has(key); number++) key = `${prefix}${number}`;
  controls.set(key, control);
}

/** @param {string} anchorId */
function formatFragment(anchorId) {
  const parameters = new URLSearchParams();
  for (const [key, control] of controls) {
    const state = control.getState();
    // A link to a kernel opens it, so that needs no parameter.
    if (state && key !== `${anchorId}.open`) parameters.set(key, state);
  }
  return `#${anchorId}${parameters.size > 0 ? `&${parameters}` : ""}`;
}

/**
 * Records the state after the reader has used `element`, which is where the link will then lead.
 * @param {Element} element
 */
export function saveState(element) {
  const anchor = element.closest("[id]:not(details:not([open]))");
  history.replaceState(null, "", formatFragment(anchor?.id ?? ""));
}

/** @param {string} anchorId */
function revealAnchor(anchorId) {
  const anchor = document.getElementById(anchorId);
  if (!anchor) return;
  anchor.scrollIntoView();
  // The next Tab continues from the destination, as it does after a native jump.
  anchor.tabIndex = -1;
  anchor.focus({ preventScroll: true });
}

/** @param {() => Promise<unknown>} waitForContent Resolves when the open kernels have their final height. */
export function startRouting(waitForContent) {
  const restoreState = async () => {
    const fragment = location.hash;
    const [anchorId, ...parameterTexts] = fragment.slice(1).split("&");
    const parameters = new URLSearchParams(parameterTexts.join("&"));
    parameters.set(`${anchorId}.open`, "1");
    for (const [key, control] of controls) control.setState(parameters.get(key) ?? "");
    await waitForContent();
    if (fragment === location.hash) revealAnchor(anchorId);
  };
  addEventListener("hashchange", restoreState);

  // A plain link would reset every control, so its destination is merged with the current state.
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const fragment = formatFragment(link.hash.slice(1));
    if (fragment !== location.hash) history.pushState(null, "", fragment);
    restoreState();
  });

  history.scrollRestoration = "manual";
  return restoreState();
}
