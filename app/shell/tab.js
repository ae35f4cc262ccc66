// The tab's side of shell/tab.py. It tells the server where the user is, hands over their work, and keeps
// the address and that work up to date.

import { keep, kept, refused } from "./storage.js";
import { isConnected, shareTheme, watchConnection } from "./streamlit.js";

const SEND_AGAIN_MS = 3000;

/**
 * @typedef {{ session: string, waiting: boolean, received: number, paths: string[] }} Status
 * @typedef {{ query: [string, string][], hasPosition: boolean, received: number, stored: any }} Page
 */

/** @type {Status} */
let status = { session: "", waiting: false, received: 0, paths: [] };
/** @type {(name: string, value: unknown) => void} */
let trigger = () => {};
let serial = 0;
/** @type {string | null} The address that Back or Forward led to, until the server has it. */
let movedTo = null;
let sendingAgain = 0;
/** After Back or Forward the address is right until the user acts, though another step may be drawn briefly. */
let isUntouched = false;

/** While this attribute is set, the player leaves the address alone. */
function guardAddress() {
  document.documentElement.toggleAttribute("data-arriving", isUntouched || status.received !== serial);
}

function announce() {
  serial = Math.max(serial + 1, Date.now());
  guardAddress();
  send();
}

function send() {
  clearTimeout(sendingAgain);
  sendingAgain = setTimeout(send, SEND_AGAIN_MS);
  if (!isConnected()) return;
  const message = { serial, query: (movedTo ?? location.search).slice(1), moved: movedTo !== null };
  const work = status.waiting ? { stored: kept.stored, files: kept.files } : {};
  trigger("arrive", { ...message, ...work, typed: kept.typed });
}

/** @param {Status} latest */
function onStatus(latest) {
  const isNewSession = latest.session !== status.session;
  status = latest;
  if (isNewSession && latest.waiting) announce();
  else if (latest.received === serial) {
    clearTimeout(sendingAgain);
    movedTo = null;
    guardAddress();
  }
  try {
    shareTheme(latest.paths);
  } catch {
    // The browser allows no storage, so Streamlit has not kept the theme either.
  }
}

/** @param {Page} page */
function onPage({ query, hasPosition, received, stored }) {
  if (received !== serial) return; // it was drawn before the server knew where the user is
  keep("stored", stored);
  if (stored.now.draft?.id !== kept.typed?.id) keep("typed", null);
  const address = new URL(location.href);
  const position = [...address.searchParams].filter(([name]) => name === "step" || name === "detail");
  address.search = new URLSearchParams(hasPosition ? [...query, ...position] : query).toString();
  if (address.href !== location.href) history.replaceState(history.state, "", address);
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
// nothing. This event makes it run the page that the address names.
watchConnection(() => dispatchEvent(new PopStateEvent("popstate")));

// The editor's cells are kept as they are typed, since the server may be out of reach.
addEventListener("cart-typed", (event) => keep("typed", /** @type {CustomEvent} */ (event).detail));

addEventListener("beforeunload", (event) => {
  const now = kept.stored?.now;
  const hasWork = now && (now.draft || now.entries?.new_rows || Object.keys(now.tables).length > 0);
  if (kept.stored?.too_large.length || (hasWork && refused.size > 0)) event.preventDefault();
});

// The link to the page on screen would add an entry to the history, without the step.
addEventListener(
  "click",
  (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
    if (isPlain && event.target instanceof Element && event.target.closest('[class*="st-key-here-"] a')) {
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
