// The address bar already says exactly what is on screen, and only the browser knows all of it.

const LOCAL = /^(localhost|127\..*|\[::1\])$/;
const REFRESH_MS = 250; // the player may be playing, and nothing announces a replaced address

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

/** @param {{ parentElement: ShadowRoot }} component */
export default function ({ parentElement }) {
  const field = parentElement.querySelector("input");
  const button = parentElement.querySelector("button");
  const status = parentElement.querySelector("p");
  if (!field || !button || !status) return;
  const refresh = () => {
    if (field.value === location.href) return;
    field.value = location.href;
    status.textContent = LOCAL.test(location.hostname)
      ? "It opens on this machine only. To serve a room, start cartstep with --host."
      : "It opens this page with the same data, settings and step.";
  };
  field.onfocus = () => field.select();
  button.onclick = async () => {
    refresh();
    const copied = await copy(field);
    button.textContent = copied ? "Copied" : "Copy link";
    if (!copied) status.textContent = "The browser would not copy it. It is selected: press Ctrl+C or ⌘C.";
    setTimeout(() => (button.textContent = "Copy link"), 2000);
  };
  refresh();
  const refreshing = setInterval(refresh, REFRESH_MS);
  return () => clearInterval(refreshing);
}
