// The address bar already says exactly what is on screen, and only the browser knows all of it.

const LOCAL = /^(localhost|127\..*|\[::1\])$/;
const REFRESH_MS = 250; // the player may be playing, and nothing announces a replaced address
const CLOUD_FRAME = /^\/~\/\+/; // Streamlit Community Cloud shows the app in a frame, under this path

function link() {
  const address = new URL(location.href);
  address.pathname = address.pathname.replace(CLOUD_FRAME, "");
  for (const name of ["embed", "embed_options"]) address.searchParams.delete(name);
  return address;
}

function frameHtml() {
  const address = link();
  address.searchParams.set("embed", "true");
  const frame = document.createElement("iframe");
  Object.assign(frame, { src: address.href, title: "CART Stepper", width: "100%", height: "720" });
  Object.assign(frame, { allow: "fullscreen; clipboard-write", style: "border: 0" });
  return frame.outerHTML;
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy"); // a page on plain http has no clipboard
  }
}

/**
 * Returns what brings the row up to date.
 * @param {Element} row A box, its button, and a line for news.
 * @param {() => string} textNow
 * @param {string} advice
 */
function offer(row, textNow, advice) {
  const field = row.querySelector("input");
  const button = row.querySelector("button");
  const status = row.querySelector("p");
  if (!field || !button || !status) return () => {};
  const refresh = () => {
    if (field.value === textNow()) return;
    field.value = textNow();
    status.textContent = advice;
  };
  field.onfocus = () => field.select();
  button.onclick = async () => {
    refresh();
    const copied = await copy(field);
    button.textContent = copied ? "Copied" : button.value;
    if (!copied) status.textContent = "The browser would not copy it. It is selected: press Ctrl+C or ⌘C.";
    setTimeout(() => (button.textContent = button.value), 2000);
  };
  refresh();
  return refresh;
}

/** @param {{ parentElement: ShadowRoot }} component */
export default function ({ parentElement }) {
  const [linkRow, frameRow] = parentElement.querySelectorAll(".row");
  const isLocal = LOCAL.test(location.hostname);
  const linkAdvice = isLocal
    ? "It opens on this machine only. To serve a room, start cartstep with --host."
    : "It opens this page with the same data, settings and step.";
  const frameAdvice =
    location.protocol === "https:"
      ? "Paste it into the HTML view of the page's editor, as in Moodle or Canvas."
      : "Paste it into the page's HTML. Most course pages need the app to be on https.";
  const refreshes = [offer(linkRow, () => link().href, linkAdvice), offer(frameRow, frameHtml, frameAdvice)];
  const refreshing = setInterval(() => {
    for (const refresh of refreshes) refresh();
  }, REFRESH_MS);
  return () => clearInterval(refreshing);
}
