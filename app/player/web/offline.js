// The player in a file of its own, or in a notebook. All that it plays is packed into the page.

import { Player } from "./player.js";
import { FrameBuffer, unpack } from "./buffer.js";

const ADDRESS_REST_MS = 200; // browsers limit how often a page may change its address
const HEADING_HEIGHT = 46;
const hasAddress = location.protocol !== "about:"; // a notebook's frame has none

function packedBytes(id) {
  const text = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

async function unpackPlotly() {
  const code = new Blob([packedBytes("plotly")]).stream().pipeThrough(new DecompressionStream("gzip"));
  const textContent = await new Response(code).text();
  document.head.append(Object.assign(document.createElement("script"), { textContent }));
  return window.Plotly;
}

// However the detail is chosen, it is never finer than the one recorded.
function recordedBuffer(message) {
  const buffer = new FrameBuffer(message.story);
  let detail = message.finest;
  Object.defineProperty(buffer, "detail", {
    get: () => detail,
    set: (wanted) => {
      detail = Math.min(Math.max(wanted, message.finest), message.story.details.length - 1);
    },
  });
  buffer.load(message);
  return buffer;
}

function followFragment(player) {
  const { buffer } = player;
  const read = () => {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const position = (name) => (Number.parseInt(fragment.get(name), 10) || 1) - 1;
    buffer.detail = position("detail");
    player.change(() => buffer.seek(position("step")));
  };
  let resting;
  player.onDrawn = (step) => {
    clearTimeout(resting);
    const fragment = `#step=${step + 1}${buffer.detail ? `&detail=${buffer.detail + 1}` : ""}`;
    resting = setTimeout(() => history.replaceState(null, "", fragment), ADDRESS_REST_MS);
  };
  addEventListener("hashchange", read);
  read();
}

function followTheme(player) {
  const button = document.getElementById("theme");
  const preference = matchMedia("(prefers-color-scheme: dark)");
  const show = (dark) => {
    document.body.dataset.theme = dark ? "dark" : "light";
    button.textContent = dark ? "Light" : "Dark";
    player.change(() => (player.dark = dark));
  };
  preference.onchange = () => show(preference.matches);
  button.onclick = () => {
    show(!player.dark);
    player.focus();
  };
  show(preference.matches);
}

async function startOffline() {
  const [message, Plotly] = await Promise.all([unpack(packedBytes("recording")), unpackPlotly()]);
  const host = document.querySelector("main");
  host.replaceChildren();
  const player = new Player(host, Plotly);
  const notice = document.getElementById("above").offsetHeight - HEADING_HEIGHT;
  player.root.style.setProperty("--cs-reserve", `${notice}px`);
  player.play(recordedBuffer(message));
  for (const option of player.controls.detail.options) option.disabled = option.index < message.finest;
  followTheme(player);
  if (hasAddress) followFragment(player);
}

startOffline();
