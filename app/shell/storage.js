// The tab's sessionStorage, which no other tab or visitor can read.

const PREFIX = "cart-stepper-";
// A browser can reopen a closed tab with its storage. After this long, that may be done by someone else.
const LONGEST_CLOSED_MS = 5 * 60_000;

/** @param {string} name */
export function read(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns whether the browser allowed it.
 * @param {string} name
 * @param {unknown} value Null removes it.
 */
export function write(name, value) {
  try {
    sessionStorage.removeItem(PREFIX + name);
    if (value !== null) sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {Window} page */
export function visitOf(page) {
  return /** @type {PerformanceNavigationTiming | undefined} */ (page.performance.getEntriesByType("navigation")[0]);
}

// No event says that a tab is closing. But a tab stayed open if the browser saved its page for Back, or
// if its history grew afterwards.
function wasClosedLongAgo() {
  const left = read("left");
  const wentOn = history.length > (read("history-length") ?? Infinity);
  // Someone who reloads may have waited a long time on the browser's own error page.
  return left !== null && !wentOn && visitOf(window)?.type !== "reload" && Date.now() - left > LONGEST_CLOSED_MS;
}

export function noteHistory() {
  write("history-length", history.length);
}

export const wasEmptied = wasClosedLongAgo();
if (wasEmptied) {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
}
write("left", null);
addEventListener("pagehide", (event) => write("left", event.persisted ? null : Date.now()));
addEventListener("pageshow", () => write("left", null));
