// Saves a file that has just been made. It comes as a line of JSON and then its bytes.

const NEWLINE = 10;
const KEEP_MS = 60_000; // for the browser to read it
const saved = new Set(); // Streamlit also calls this again on a change of theme

/** @param {{ data: Uint8Array<ArrayBuffer> }} component */
export default function ({ data }) {
  const end = data.indexOf(NEWLINE);
  const { id, name, type } = JSON.parse(new TextDecoder().decode(data.subarray(0, end)));
  if (saved.has(id)) return;
  saved.add(id);
  const href = URL.createObjectURL(new Blob([data.subarray(end + 1)], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
