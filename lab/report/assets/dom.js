// DOM helpers that the report and the slides share.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 */
export function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function selectAll(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * The first match of `selector`, which the template guarantees.
 * @param {ParentNode} root
 * @param {string} selector
 */
export function selectOne(root, selector) {
  const element = root.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`no element matches the selector ${selector}`);
  return element;
}

/** Marks each `.scroller` that hides content to its side, since a phone draws no scroll bar. */
export function watchScrollers() {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const isOverflowing = target.scrollWidth > target.clientWidth + 1;
      // The hint resizes the target, which is not allowed during its own notification.
      requestAnimationFrame(() => target.classList.toggle("overflowing", isOverflowing));
    }
  });
  for (const scroller of selectAll(document, ".scroller")) observer.observe(scroller);
}
