// The player in a file of its own, in a site or in a notebook. All that it plays is packed into the page.

import { FrameBuffer, unpack } from "./buffer.js";
import { Player } from "./player.js";
import { makeSlides } from "./slides.js";

const ADDRESS_REST_MS = 200; // browsers limit how often a page may change its address
const HEADING_HEIGHT = 46;
const hasAddress = location.protocol !== "about:"; // a notebook's frame has none

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
function packedBytes(id) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

async function unpackPlotly() {
  if (!document.getElementById("plotly")) return window.Plotly; // a site loads it from a file
  const code = new Blob([packedBytes("plotly")]).stream().pipeThrough(new DecompressionStream("gzip"));
  const textContent = await new Response(code).text();
  document.head.append(Object.assign(document.createElement("script"), { textContent }));
  return window.Plotly;
}

/** @type {(player: Player, buffer: FrameBuffer, message: Message) => void} */
function followFragment(player, buffer, { finest, start }) {
  const { firstDetail, details } = buffer.story;
  const read = () => {
    const fragment = new URLSearchParams(location.hash.slice(1));
    if (fragment.get("step") === "last") fragment.set("step", `${buffer.story.length}`);
    const [step, detail] = ["step", "detail"].map(
      (name) => Number.parseInt(fragment.get(name) ?? "", 10) - 1,
    );
    const implied = fragment.has("step") ? 0 : firstDetail; // as in the app
    buffer.detail = Math.max(Math.min(Number.isNaN(detail) ? implied : detail, details.length - 1), finest);
    // A file holds only each view's own stops, so a step between them opens in a finer view.
    if (!buffer.find(step || 0) && buffer.find(step || 0, finest)) buffer.detail = finest;
    player.change(() => buffer.seek(Number.isNaN(step) ? start : step));
  };
  let resting = 0;
  player.onDrawn = (step) => {
    clearTimeout(resting);
    const fragment = `#step=${step + 1}${buffer.detail ? `&detail=${buffer.detail + 1}` : ""}`;
    resting = setTimeout(() => history.replaceState(null, "", fragment), ADDRESS_REST_MS);
  };
  addEventListener("hashchange", read);
  read();
}

/** @param {Player} player */
function followTheme(player) {
  const button = byId("theme");
  const preference = matchMedia("(prefers-color-scheme: dark)");
  const show = (/** @type {boolean} */ dark) => {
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

/** A recording has frames for a desk and for a phone. The buffer takes the first that it finds.
 * @type {(player: Player, buffer: FrameBuffer) => void} */
function followWidth(player, buffer) {
  const narrow = matchMedia("(max-width: 820px)"); // as in frame.css
  const sort = () =>
    buffer.views.sort((a, b) => (a.screen.width - b.screen.width) * (narrow.matches ? 1 : -1));
  narrow.onchange = () => player.change(sort);
  sort();
}

/** @type {(button: HTMLElement, buffer: FrameBuffer, Plotly: PlotlyLibrary) => void} */
function offerPrinting(button, buffer, Plotly) {
  /** @type {(() => void) | null} */
  let removeSlides = null;
  const heading = [...document.querySelectorAll("h1, .cs-credit")].map((each) => each.textContent);
  const prepare = () => {
    removeSlides ??= makeSlides(buffer, Plotly, heading.filter(Boolean).join(" · "));
  };
  addEventListener("beforeprint", prepare);
  addEventListener("afterprint", () => {
    removeSlides?.();
    removeSlides = null;
  });
  button.onclick = () => {
    prepare();
    setTimeout(() => window.print()); // Plotly finishes its drawing only once this script has returned
  };
}

async function startOffline() {
  const [message, Plotly] = await Promise.all([unpack(packedBytes("recording")), unpackPlotly()]);
  const host = /** @type {HTMLElement} */ (document.querySelector("main"));
  host.replaceChildren();
  const player = new Player(host, Plotly);
  const notice = byId("above").offsetHeight - HEADING_HEIGHT;
  player.root.style.setProperty("--cs-reserve", `${notice}px`);
  player.root.classList.add("cs-offline");
  const buffer = new FrameBuffer(message.story);
  buffer.detail = Math.max(message.story.firstDetail, message.finest);
  buffer.load(message);
  followWidth(player, buffer);
  // The only commands that a file can follow lead to the lessons before and after it.
  const { following, previous } = host.dataset;
  /** @type {Record<string, string | undefined>} */
  const addresses = {
    "next-lesson": following && `${following}#step=1`,
    "previous-lesson": previous && `${previous}#step=last`,
  };
  player.follows = (command = "") => Boolean(addresses[command]);
  player.onCommand = (command) => {
    if (addresses[command]) location.assign(addresses[command] + (player.presenting ? "&presenting" : ""));
  };
  player.play(buffer);
  if (new URLSearchParams(location.hash.slice(1)).has("presenting")) player.present(true);
  const printButton = document.getElementById("print");
  if (printButton) offerPrinting(printButton, buffer, Plotly);
  for (let detail = 0; detail < message.finest; detail++) {
    player.root.querySelector(`[data-action=detail-${detail}]`)?.setAttribute("disabled", "");
  }
  followTheme(player);
  if (hasAddress) followFragment(player, buffer, message);
}

startOffline();
