// The tab's copy of the user's work.

import { frameName } from "./frame.js";
import { read, write } from "./storage.js";

const PARTS = ["stored", "files", "typed", "unsent"];
const thisPage = Math.random();

/** @type {Record<string, any>} Also in memory, so that a restart loses nothing where storage is refused. */
export const kept = {};
/** @type {Set<string>} */
export const refused = new Set();

/** Whether the app has been opened again in this tab since this page was. The work is then that page's. */
export let isOutdated = false;

/**
 * @param {string} part
 * @param {unknown} value Null removes it.
 */
export function keep(part, value) {
  if (isOutdated) return;
  kept[part] = value;
  if (write(part + frameName, value)) refused.delete(part);
  else refused.add(part);
}

for (const part of PARTS) keep(part, read(part + frameName));
keep("page", thisPage);

// Back can bring a page back as it was left, with a table that has since been changed or forgotten.
addEventListener("pagehide", (event) => {
  if (event.persisted) document.body.style.opacity = "0";
});
addEventListener("pageshow", () => {
  isOutdated = (read(`page${frameName}`) ?? (refused.has("page") ? thisPage : null)) !== thisPage;
  if (isOutdated) {
    document.body.hidden = true;
    location.reload();
  } else document.body.style.opacity = "";
});
