// The presenter window: the same file with `?presenter`, which shows the notes, the next slide and a timer.
//
// The two windows exchange their position by `postMessage`, which also works between `file:` URLs.

import { frames, position, showPosition } from "#deck";
import { selectOne } from "#dom";

const TICK_INTERVAL_MS = 500;

export const isPresenter = new URLSearchParams(location.search).has("presenter");

/** @type {Window | null} */
let peerWindow = isPresenter ? opener : null;

/** Returns false if the browser blocked the window. */
export function openPresenter() {
  if (!peerWindow || peerWindow.closed) {
    const url = new URL(location.href);
    url.search = "?presenter";
    peerWindow = open(url, "_blank", "popup,width=1200,height=720");
  }
  peerWindow?.focus();
  return peerWindow !== null;
}

/** Tells the other window of the current position. */
export function publishPosition() {
  peerWindow?.postMessage({ position }, "*");
  showNotes();
}

function showNotes() {
  if (!isPresenter) return;
  const notes = frames[position.slideIndex].getElementsByTagName("template")[0];
  selectOne(document, "#notes").replaceChildren(notes.content.cloneNode(true));
}

function startTimer() {
  let startTime = Date.now();
  const tick = () => {
    const seconds = Math.floor((Date.now() - startTime) / 1000);
    selectOne(document, "#timer").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    // A reloaded audience window has lost its reference to this one, and regains it from any message.
    peerWindow?.postMessage({}, "*");
  };
  selectOne(document, "#reset-timer").addEventListener("click", () => {
    startTime = Date.now();
    tick();
  });
  setInterval(tick, TICK_INTERVAL_MS);
}

export function connectWindows() {
  addEventListener("message", ({ source, data }) => {
    const sender = /** @type {Window | null} */ (source);
    if (!sender || (isPresenter ? sender !== opener : sender.opener !== window)) return;
    peerWindow = sender;
    if (!data?.position) return;
    showPosition(data.position);
    showNotes();
  });
  if (!isPresenter) return;
  document.body.classList.add("presenter");
  document.title = `Presenter: ${document.title}`;
  showNotes();
  startTimer();
}
