// Checks of layout. They run in the browser, so each stands alone.

/** The labels of visible charts and diagrams that leave their picture or overlap another label. */
export function findCrowdedLabels() {
  return [...document.querySelectorAll("svg")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    if (frame.width === 0) return [];
    const labels = [...svg.querySelectorAll("text")].map((text) => ({
      text: text.textContent.trim(),
      box: text.getBoundingClientRect(),
    }));
    // Browsers differ in how far a text's box extends beyond its glyphs.
    const slack = (labels[0]?.box.height ?? 0) / 8;
    return labels.flatMap(({ text, box }, index) => {
      const overhang = Math.max(
        frame.left - box.left,
        box.right - frame.right,
        frame.top - box.top,
        box.bottom - frame.bottom,
      );
      const overlapped = labels.slice(index + 1).filter(({ box: other }) => {
        const width = Math.min(box.right, other.right) - Math.max(box.left, other.left);
        const height = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
        return Math.min(width, height) > slack;
      });
      return [
        ...(overhang > slack ? [`clipped: ${text}`] : []),
        ...overlapped.map((other) => `${text} overlaps ${other.text}`),
      ];
    });
  });
}

/**
 * The labels of a chart that a line of data passes through.
 * @param {Element} svg
 */
export function findCrossedLabels(svg) {
  const lines = [...svg.querySelectorAll("polyline")].filter((line) => line.getAttribute("stroke-width") === "2");
  if (lines.length === 0) throw new Error("the chart has no line of data");
  const points = lines.flatMap((line) =>
    Array.from({ length: line.getTotalLength() }, (_, distance) => line.getPointAtLength(distance)),
  );
  const isCrossed = (/** @type {DOMRect} */ { x, y, width, height }) =>
    points.some((point) => point.x > x && point.x < x + width && point.y > y && point.y < y + height);
  return [...svg.querySelectorAll("text")].filter((text) => isCrossed(text.getBBox())).map((text) => text.textContent);
}

/**
 * The text of each match of `selector` that is visible and hides content to its side.
 * @param {string} selector
 */
export function findClippedElements(selector) {
  const isClipped = (/** @type {Element} */ element) =>
    element.scrollWidth > element.clientWidth + 1 || element.getBoundingClientRect().right > innerWidth;
  return [...document.querySelectorAll(selector)].filter(isClipped).map((element) => element.textContent.slice(0, 80));
}

/** The ids of the slides whose content does not fit. */
export function findOverflowingSlides() {
  const isOverflowing = (/** @type {Element} */ box) =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  return [...document.querySelectorAll(".slide")]
    .filter((slide) => [...slide.querySelectorAll(".content, .scroller, .listing")].some(isOverflowing))
    .map((slide) => slide.id);
}

/**
 * The text under each match of `selector` that is drawn smaller than `minPixels`.
 * @param {string} selector
 * @param {number} minPixels
 */
export function findSmallText(selector, minPixels) {
  return [...document.querySelectorAll(selector)].flatMap((root) => {
    const small = [...root.querySelectorAll("*")].find((element) => {
      const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
      if (!hasText || element.getBoundingClientRect().width === 0) return false;
      const scale = element instanceof SVGGraphicsElement ? (element.getScreenCTM()?.a ?? 0) : 1;
      return parseFloat(getComputedStyle(element).fontSize) * scale < minPixels - 0.05;
    });
    return small ? [`${root.id}: ${small.textContent.trim()}`] : [];
  });
}
