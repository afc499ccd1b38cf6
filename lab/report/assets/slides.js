// The deck's entry point: keys, buttons, swipes and the overview.

import { frames, getAdjacentPosition, layOutSlides, parseLocation, position, showPosition } from "#deck";
import { selectOne, watchScrollers } from "#dom";
import { connectWindows, isPresenter, openPresenter, publishPosition } from "#presenter";

const MIN_SWIPE_PIXELS = 50;

const stage = selectOne(document, "main");
const jumpInput = /** @type {HTMLInputElement} */ (selectOne(document, "#jump input"));
const isOverviewOpen = () => document.body.classList.contains("overview");

/** @param {import("#deck").Position} target */
function goTo(target) {
  showPosition(target);
  publishPosition();
  if (isOverviewOpen()) frames[position.slideIndex].scrollIntoView({ block: "nearest" });
}

const goToSlide = (/** @type {number} */ slideIndex) => goTo({ slideIndex, stepCount: 0 });

/** @param {1 | -1} direction */
function advance(direction) {
  if (isOverviewOpen()) goToSlide(position.slideIndex + direction);
  else goTo(getAdjacentPosition(direction));
}

/** @param {boolean} isOpen */
function setOverview(isOpen) {
  document.body.classList.toggle("overview", isOpen);
  selectOne(document, "#toggle-overview").ariaPressed = String(isOpen);
  if (isOpen) frames[position.slideIndex].scrollIntoView({ block: "center" });
  else stage.scrollTo(0, 0);
}

function showPresenter() {
  const isBlocked = !isPresenter && !openPresenter();
  selectOne(document, "#status").textContent = isBlocked ? "Allow pop-ups to open the presenter window." : "";
}

const goForward = () => advance(1);
const goBack = () => advance(-1);
const toggleOverview = () => setOverview(!isOverviewOpen());

/** @type {Record<string, (() => void) | undefined>} */
const ACTIONS_BY_KEY = {
  arrowright: goForward,
  arrowdown: goForward,
  pagedown: goForward,
  " ": goForward,
  arrowleft: goBack,
  arrowup: goBack,
  pageup: goBack,
  home: () => goToSlide(0),
  end: () => goToSlide(frames.length - 1),
  o: toggleOverview,
  escape: () => setOverview(false),
  enter: () => setOverview(false),
  p: showPresenter,
  n: showPresenter,
};

/** @param {KeyboardEvent} event */
function handleKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target === jumpInput) {
    if (event.key === "Escape") jumpInput.blur();
    if (!/^(Arrow|Page| )/.test(event.key)) return;
    jumpInput.blur();
  }
  if (/^\d$/.test(event.key)) {
    event.preventDefault();
    jumpInput.focus();
    jumpInput.value = event.key;
    return;
  }
  const isControlKey = [" ", "Enter"].includes(event.key) && event.target instanceof HTMLButtonElement;
  const isLinkKey = event.key === "Enter" && event.target instanceof HTMLAnchorElement;
  const action = ACTIONS_BY_KEY[event.key.toLowerCase()];
  if (!action || isControlKey || isLinkKey) return;
  event.preventDefault();
  action();
}

/** A swipe turns the slide, unless the drag pans a zoomed page or scrolls something sideways. */
function setUpSwipes() {
  /** @type {Touch | undefined} */
  let start;
  stage.addEventListener("touchstart", ({ touches, target }) => {
    const isZoomed = (visualViewport?.scale ?? 1) > 1.01;
    const scroller = target instanceof Element ? target.closest(".scroller, pre") : null;
    const isScrollable = scroller !== null && scroller.scrollWidth > scroller.clientWidth + 1;
    start = touches.length === 1 && !isZoomed && !isScrollable && !isOverviewOpen() ? touches[0] : undefined;
  });
  stage.addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!start) return;
    const [dx, dy] = [end.clientX - start.clientX, end.clientY - start.clientY];
    if (Math.abs(dx) > Math.max(MIN_SWIPE_PIXELS, 2 * Math.abs(dy))) advance(dx < 0 ? 1 : -1);
  });
}

function setUpButtons() {
  const actionsById = {
    next: goForward,
    previous: goBack,
    "toggle-overview": toggleOverview,
    "open-presenter": showPresenter,
  };
  for (const [id, action] of Object.entries(actionsById))
    selectOne(document, `#${id}`).addEventListener("click", action);
  // A button that kept the focus after a mouse click would take the next Space for itself.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof HTMLButtonElement) target.blur();
  });
  selectOne(document, "#jump").addEventListener("submit", (event) => {
    event.preventDefault();
    if (jumpInput.value) goToSlide(jumpInput.valueAsNumber - 1);
    jumpInput.blur();
    setOverview(false);
  });
  jumpInput.addEventListener("blur", () => (jumpInput.value = ""));
  frames.forEach((frame, index) => {
    frame.addEventListener("click", () => {
      if (!isOverviewOpen()) return;
      setOverview(false);
      goToSlide(index);
    });
  });
}

showPosition(parseLocation());
addEventListener("hashchange", () => goTo(parseLocation()));
addEventListener("keydown", handleKey);
setUpSwipes();
setUpButtons();
connectWindows();
await layOutSlides();
watchScrollers();
document.body.dataset.ready = "";
