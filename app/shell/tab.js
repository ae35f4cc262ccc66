// The tab's side of shell/tab.py. It tells the server where the user is, hands over their work, and keeps
// the address and that work up to date.

import { enterData, forgetEntry, showAddress } from "./address.js";
import { addressBefore } from "./frame.js";
import { isOutdated, keep, kept, refused } from "./kept.js";
import { wasEmptied } from "./storage.js";
import { isConnected, measureNotices, shareTheme, watchConnection } from "./streamlit.js";
import { dropSentText, leaveBox } from "./unsent.js";
import { onReceipt } from "./uploads.js";

const SEND_AGAIN_MS = 3000;

/**
 * @typedef {object} Status What the server says before it draws a page.
 * @property {string} wait Not empty while a new session waits for the tab's work.
 * @property {number} received
 * @property {string[]} paths
 * @property {string | null} data
 * @property {import("./uploads.js").Receipt} [upload]
 * @typedef {object} Page What the server says after it.
 * @property {[string, string][]} query
 * @property {boolean} hasPosition
 * @property {number} received
 * @property {any} stored
 * @property {boolean} isRefused
 * @property {boolean} isAtRisk
 */

/** @type {Status} */
let status = { wait: "", received: 0, paths: [], data: null };
/** @type {(name: string, value: unknown) => void} */
let trigger = () => {};
let serial = 0;
/** @type {string | null} The address that Back or Forward led to, until the server has it. */
let movedTo = null;
let sendingAgain = 0;
/** After Back or Forward the address is right until the user acts, though another step may be drawn briefly. */
let isUntouched = false;
let asksBeforeLeaving = false;

/** While this attribute is set, the player leaves the address alone. */
function guardAddress() {
  document.documentElement.toggleAttribute("data-arriving", isUntouched || status.received !== serial);
}

function announce() {
  serial = Math.max(serial + 1, Date.now());
  forgetEntry();
  leaveBox();
  guardAddress();
  send();
}

function send() {
  clearTimeout(sendingAgain);
  sendingAgain = setTimeout(send, SEND_AGAIN_MS);
  if (!isConnected() || isOutdated) return;
  const message = { serial, query: (movedTo ?? location.search).slice(1), moved: movedTo !== null };
  const work = status.wait ? { stored: kept.stored, files: kept.files, wasEmptied } : {};
  trigger("arrive", { ...message, ...work, typed: kept.typed, unsent: kept.unsent, isRefused: refused.size > 0 });
}

/** @param {Status} latest */
function onStatus(latest) {
  const isNewWait = latest.wait && latest.wait !== status.wait;
  const isFirst = status.paths.length === 0;
  status = latest;
  if (latest.upload) onReceipt(latest.upload, (piece) => trigger("upload", piece));
  if (isFirst && addressBefore && addressBefore !== location.href) {
    history.replaceState(history.state, "", addressBefore);
    runPageOfAddress();
  } else if (isNewWait) announce();
  else if (latest.received === serial) {
    clearTimeout(sendingAgain);
    movedTo = null;
    guardAddress();
    enterData(latest.data); // now, before the new player writes its step over that of the last
  }
  try {
    shareTheme(latest.paths);
  } catch {
    // The browser allows no storage, so Streamlit has not kept the theme either.
  }
}

/** @param {Page} page */
function onPage({ query, hasPosition, received, stored, isRefused, isAtRisk }) {
  if (received !== serial) return; // it was drawn before the server knew where the user is
  keep("stored", stored);
  if (stored.now.draft?.id !== kept.typed?.id) keep("typed", null);
  dropSentText();
  showAddress(query, hasPosition);
  asksBeforeLeaving = isAtRisk;
  if (isRefused !== refused.size > 0) announce();
}

function runPageOfAddress() {
  dispatchEvent(new PopStateEvent("popstate"));
}

addEventListener("popstate", (event) => {
  if (event.isTrusted || event.state?.moved) {
    movedTo = location.search;
    isUntouched = true;
  }
  announce();
});
for (const act of ["keydown", "pointerdown", "click", "input"]) {
  const onAct = () => {
    if (!isUntouched) return;
    isUntouched = false;
    guardAddress();
  };
  addEventListener(act, onAct, { capture: true });
}
// Streamlit does not always run the page after a break, and the session may be a new one that has drawn
// nothing.
watchConnection(runPageOfAddress);
measureNotices();

// The editor's cells are kept as they are typed, since the server may be out of reach.
addEventListener("cart-typed", (event) => keep("typed", /** @type {CustomEvent} */ (event).detail));

addEventListener("beforeunload", (event) => {
  if (asksBeforeLeaving && !isOutdated) event.preventDefault();
});

// The link to the page on screen would add an entry to the history, without the step. The second click of
// a double click would remove the step of the lecture that has taken the place of the first.
addEventListener(
  "click",
  (event) => {
    const isIn = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
    const isRepeat = event.detail > 1 && isIn('[class*="st-key-lecture-remove-"]');
    if (isRepeat || (isPlain && isIn('[class*="st-key-here-"] a'))) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

/** @param {{ data: { status?: Status, page?: Page, files?: object }, setTriggerValue: typeof trigger }} component */
export default function ({ data, setTriggerValue }) {
  if (data.status) {
    trigger = setTriggerValue;
    onStatus(data.status);
  }
  if (data.files) keep("files", data.files);
  if (data.page) onPage(data.page);
}
