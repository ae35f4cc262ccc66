// The app in another page's frame. A reload of that page sends the frame back to the address that it was
// given, so the frame remembers where the user went from there.

import { read, visitOf, write } from "./storage.js";

/** @typedef {{ given: string[], latest: string }} Place The addresses that led to a frame, and its last. */

const SHARE_MS = 200; // nothing announces that an address has been replaced
const isFramed = parent !== window;
const given = visitOf(window)?.name ?? location.href;

/**
 * A host that follows the address may give back its query in another order, or without its path.
 * @param {string} address
 */
function meaningOf(address) {
  const { pathname, searchParams } = new URL(address);
  const query = [...searchParams].filter(([name]) => !name.startsWith("embed")).sort();
  return JSON.stringify([searchParams.get("data") === "own" || pathname, query]);
}

/** @returns {Record<string, Place>} By the name of each frame. */
function places() {
  return (isFramed && read("frames")) || {};
}

/** A host on the app's own site shows the address as its own, and someone may have just followed a link. */
function isNewLink() {
  try {
    return visitOf(parent)?.type === "navigate" && parent.location.search === new URL(given).search;
  } catch {
    return false; // the host is another site
  }
}

const known =
  Object.entries(places()).find(([, place]) => place.given.includes(given)) ??
  Object.entries(places()).find(([, place]) => meaningOf(place.latest) === meaningOf(given));
const isEmbedded = isFramed && new URL(given).searchParams.has("embed");

/** A course page may embed the app several times. Those frames share one storage, and each has its own work. */
export const frameName = known?.[0] ?? (isEmbedded ? given : "");
/** Where the user was before the page round this frame was loaded again. */
export const addressBefore = known && !isNewLink() ? known[1].latest : null;

let shared = "";

/** Remember the address, and tell the host in the words that Streamlit uses. */
function shareAddress() {
  if (location.href === shared) return;
  shared = location.href;
  const place = { given: [...new Set(known?.[1].given).add(given)], latest: location.href };
  write("frames", { ...places(), [frameName]: place });
  // Any host may know it, since an address holds nothing of a user's table.
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: location.search }, "*");
}

if (isFramed) {
  setInterval(shareAddress, SHARE_MS);
  addEventListener("pagehide", shareAddress);
}
