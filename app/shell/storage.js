// The tab's copy of the user's work. It is in sessionStorage, which no other tab or visitor can read.

const PREFIX = "cart-stepper-";
const PARTS = ["stored", "files", "typed"];
// A browser can reopen a closed tab with its storage. After this long, that may be done by someone else.
const LONGEST_ABSENCE_MS = 5 * 60_000;

/** @type {Record<string, any>} Also in memory, so that a restart loses nothing where storage is refused. */
export const kept = {};
/** @type {Set<string>} */
export const refused = new Set();

/**
 * @param {string} part
 * @param {unknown} value Null removes it.
 */
export function keep(part, value) {
  kept[part] = value;
  try {
    sessionStorage.removeItem(PREFIX + part);
    if (value !== null) sessionStorage.setItem(PREFIX + part, JSON.stringify(value));
    refused.delete(part);
  } catch {
    refused.add(part);
  }
}

/** @param {string} part */
function read(part) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + part) ?? "null");
  } catch {
    return null;
  }
}

function wasLeftLongAgo() {
  const visit = /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0]);
  const left = read("left");
  // Someone who reloads may have waited a long time on the browser's own error page.
  return visit?.type !== "reload" && left !== null && Date.now() - left > LONGEST_ABSENCE_MS;
}

const isAbandoned = wasLeftLongAgo();
for (const part of PARTS) keep(part, isAbandoned ? null : read(part));
keep("left", null);
addEventListener("pagehide", () => keep("left", Date.now()));
addEventListener("pageshow", () => keep("left", null));
