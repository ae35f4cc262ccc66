// The address in the browser's bar, and the entries of its history.

import { noteHistory } from "./storage.js";

const POSITION = ["step", "detail"]; // the player writes these
const EMBEDDING = ["embed", "embed_options"]; // Streamlit reads these

/** @type {string | null} The data of this entry of the history, once the server has named it. */
let entryData = null;

/** The browser has moved, so the next address puts this entry right, and makes no new one. */
export function forgetEntry() {
  entryData = null;
}

/**
 * Other data gets a new entry, so that Back returns to the data just seen.
 * @param {string | null} data
 */
export function enterData(data) {
  if (!entryData || !data || data === entryData) return;
  entryData = data;
  history.pushState(history.state, "", addressWith([["data", data]], EMBEDDING));
}

/**
 * @param {[string, string][]} query
 * @param {boolean} hasPosition
 */
export function showAddress(query, hasPosition) {
  const address = addressWith(query, hasPosition ? [...POSITION, ...EMBEDDING] : EMBEDDING);
  entryData = address.searchParams.get("data");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
  noteHistory();
}

/**
 * @param {[string, string][]} query
 * @param {string[]} names The parameters to carry over from the present address.
 */
function addressWith(query, names) {
  const address = new URL(location.href);
  const carried = [...address.searchParams].filter(([name]) => names.includes(name.toLowerCase()));
  address.search = new URLSearchParams([...query, ...carried]).toString();
  return address;
}
