// The position in a deck, and the layout of its slides.

import { selectAll, selectOne } from "#dom";

/**
 * @typedef {object} Position
 * @property {number} slideIndex
 * @property {number} stepCount How many of the slide's pauses have been passed.
 */

const MIN_FONT_SCALE = 0.4;
const FONT_SCALE_STEP = 0.04;
const SLIDE_WIDTH = 1280;
const SLIDE_HEIGHT = 720;

export const frames = selectAll(document, ".frame");

/** @type {Position} */
export let position = { slideIndex: 0, stepCount: 0 };

const listSteps = (/** @type {number} */ slideIndex) => selectAll(frames[slideIndex], ".step");
const clamp = (/** @type {number} */ value, /** @type {number} */ max) => Math.max(0, Math.min(max, value));

/**
 * Shows the valid position nearest to `target`, and records it as `#slide-12` or `#slide-12-1`.
 * @param {Position} target
 */
export function showPosition(target) {
  const slideIndex = clamp(target.slideIndex, frames.length - 1);
  const steps = listSteps(slideIndex);
  const stepCount = clamp(target.stepCount, steps.length);
  const isNewSlide = slideIndex !== position.slideIndex;
  position = { slideIndex, stepCount };
  frames.forEach((frame, index) => frame.classList.toggle("current", index === slideIndex));
  for (const step of selectAll(document, ".step"))
    step.classList.toggle("revealed", steps.slice(0, stepCount).includes(step));
  if (isNewSlide) scrollTo(0, 0);
  history.replaceState(null, "", `#slide-${slideIndex + 1}${stepCount > 0 ? `-${stepCount}` : ""}`);
}

/** @returns {Position} */
export function parseLocation() {
  const [, slideNumber = "1", stepCount = "0"] = /^#slide-(\d+)(?:-(\d+))?$/.exec(location.hash) ?? [];
  return { slideIndex: Number(slideNumber) - 1, stepCount: Number(stepCount) };
}

/**
 * The position one key press away.
 * @param {1 | -1} direction
 * @returns {Position}
 */
export function getAdjacentPosition(direction) {
  const stepCount = position.stepCount + direction;
  if (stepCount >= 0 && stepCount <= listSteps(position.slideIndex).length) return { ...position, stepCount };
  const slideIndex = position.slideIndex + direction;
  if (!frames[slideIndex]) return position;
  return { slideIndex, stepCount: direction > 0 ? 0 : listSteps(slideIndex).length };
}

/**
 * Results and an edited lecture may be of any length, so a slide's type shrinks until all of it fits.
 * @param {HTMLElement} frame
 */
function fitContent(frame) {
  const content = selectOne(frame, ".content");
  const boxes = [content, ...selectAll(content, ".scroller")];
  const isOverflowing = () =>
    content.scrollHeight > content.clientHeight || boxes.some((box) => box.scrollWidth > box.clientWidth);
  for (let scale = 1 - FONT_SCALE_STEP; isOverflowing() && scale >= MIN_FONT_SCALE; scale -= FONT_SCALE_STEP) {
    content.style.setProperty("--font-scale", scale.toFixed(2));
  }
}

/** Fits each slide's content to 1280 by 720, and keeps the slide scaled to its frame. */
export async function layOutSlides() {
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  // The reflowed layout of a phone is switched off meanwhile, since the phone may be rotated later.
  document.body.classList.remove("reflowable");
  frames.forEach(fitContent);
  document.body.classList.add("reflowable");

  const observer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const scale = Math.min(contentRect.width / SLIDE_WIDTH, contentRect.height / SLIDE_HEIGHT);
      /** @type {HTMLElement} */ (target).style.setProperty("--scale", String(scale));
    }
  });
  for (const frame of frames) observer.observe(frame);
}
