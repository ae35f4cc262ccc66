// The player inside a Streamlit page. Streamlit calls this with each new message, and on a change of theme.

import { Player } from "./player.js";
import { FrameBuffer, unpack } from "./buffer.js";
import { playIntro } from "./intro.js";

/**
 * @typedef {{ step: number, detail: number, anchor?: string }} Position
 * @typedef {(name: string, value: unknown) => void} Send
 * @typedef {{ data: Uint8Array<ArrayBuffer>, parentElement: HTMLElement, setStateValue: Send }} Component
 * @typedef {{ queue: Promise<void>, player?: Player, gone?: boolean, resting?: number, report?: () => void, path?: string }} Mount
 */

const BUFFERS_KEPT = 8;
const PAINTED_MS = 15; // what is urgent can still wait for the picture
const REST_MS = 200;
const LONG_REST_MS = 1000;
// Safari refuses more than 100 changes of address in 30 seconds, so after this many they slow down.
const QUICK_WRITES = 60;
const WRITES_COUNTED_MS = 30_000;
const LOAD_AGAIN_MS = 2000;
const HANDOVER_MS = 3000; // presenting passes to a player that comes so soon: the next page's, or this one built anew
/** @type {Map<string, FrameBuffer>} Outside the element, so that a position survives leaving the page. */
const buffers = new Map();
/** @type {WeakMap<FrameBuffer, Position>} The position that the server knows. */
const reported = new WeakMap();
/** @type {WeakMap<HTMLElement, Mount>} */
const mounts = new WeakMap();
/** @type {Promise<PlotlyLibrary> | null} */
let plotlyLoading = null;
/** @type {{ mount: Mount, step: number | null, detail: number | null } | null} Not yet in the address. */
let unwritten = null;
/** @type {Mount | null} It may be gone. */
let latest = null;
let recentWrites = 0;
let addressTimer = 0;

/**
 * Streamlit's own charts may put another version on window, so keep ours aside.
 * @param {string} path
 */
function requestPlotly(path) {
  plotlyLoading ??= new Promise((resolve, reject) => {
    const theirs = window.Plotly;
    const script = document.createElement("script");
    script.src = new URL(path, location.href).href;
    script.onerror = () => {
      plotlyLoading = null;
      script.remove();
      reject();
    };
    script.onload = () => {
      resolve(window.Plotly);
      if (theirs) window.Plotly = theirs;
    };
    document.head.append(script);
  });
  return plotlyLoading;
}

/**
 * @param {string} path
 * @param {HTMLElement} host Where to say that it is late.
 */
async function loadPlotly(path, host) {
  const note = Object.assign(document.createElement("p"), { role: "status" });
  note.textContent = "The code that draws the charts did not arrive. Trying again…";
  while (host.isConnected) {
    const library = await requestPlotly(path).catch(() => null);
    if (library) {
      note.remove();
      return library;
    }
    if (!note.isConnected) host.append(note);
    await new Promise((resolve) => setTimeout(resolve, LOAD_AGAIN_MS));
  }
  return null;
}

/** @param {Outline} story */
function bufferFor(story) {
  const buffer = buffers.get(story.id) ?? new FrameBuffer(story);
  buffers.delete(story.id);
  buffers.set(story.id, buffer);
  if (buffers.size > BUFFERS_KEPT) buffers.delete([...buffers.keys()][0]);
  return buffer;
}

/** @param {HTMLElement} element */
function isDark(element) {
  const probe = element.appendChild(document.createElement("i"));
  probe.style.color = "var(--st-background-color)";
  const [red, green, blue] = (getComputedStyle(probe).color.match(/[\d.]+/g) ?? []).map(Number);
  probe.remove();
  return red + green + blue < 384;
}

function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  if (!unwritten) return;
  const { mount, ...values } = unwritten;
  unwritten = null;
  // After a click on a link, or on Back, the address is no longer this player's. See shell/tab.js.
  const isArriving = document.documentElement.hasAttribute("data-arriving");
  if (mount.gone || mount.path !== location.pathname || isArriving) return;
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, `${value + 1}`);
  }
  if (address.href === location.href) return;
  history.replaceState(history.state, "", address);
  recentWrites++;
  setTimeout(() => recentWrites--, WRITES_COUNTED_MS);
}

// A click outside the player may lead to another page, or act on the step, so nothing may be left waiting.
addEventListener(
  "click",
  ({ target }) => {
    writeAddress();
    if (!(target instanceof Element && target.closest('[data-testid="player"]'))) latest?.report?.();
  },
  true,
);

// A caption is finished with Enter, and the next key is meant for the player.
addEventListener("keyup", ({ key, target }) => {
  if (key === "Enter" && target instanceof Element && target.matches(".st-key-lecture-steps input")) latest?.player?.focus();
});

// After a click on a tab above the player, the next key is meant for the player.
addEventListener(
  "pointerup",
  ({ target }) => {
    const player = document.querySelector('[data-testid="player"]');
    const isTab = target instanceof Element && target.closest(".st-key-page [role=radiogroup]");
    if (isTab && player instanceof HTMLElement) setTimeout(() => player.focus({ preventScroll: true }));
  },
  true,
);

/**
 * An address with a step and no detail means the finest detail. With neither, it means the story's first.
 * @param {Mount} mount
 * @param {Message} message
 * @param {Position} position
 */
function showInAddress(mount, message, { step, detail }) {
  const isStart = step === message.start;
  const implied = isStart ? message.story.firstDetail : 0;
  unwritten = { mount, step: isStart ? null : step, detail: detail === implied ? null : detail };
  addressTimer ||= setTimeout(writeAddress, recentWrites < QUICK_WRITES ? PAINTED_MS : LONG_REST_MS);
}

/**
 * Each report costs the server a run, so one that changes nothing on the page waits for a longer rest.
 * @param {Mount} mount
 * @param {FrameBuffer} buffer
 * @param {Position} position
 * @param {boolean} followed Whether a part of the page follows the anchor.
 * @param {Send} send
 */
function reportAtRest(mount, buffer, position, followed, send) {
  const { step, detail, anchor } = position;
  const known = reported.get(buffer) ?? position;
  if (step === known.step) known.anchor = anchor;
  const newAnchor = followed && anchor !== known.anchor;
  clearTimeout(mount.resting);
  mount.report = undefined;
  if (step === known.step && detail === known.detail) return;
  let delay = newAnchor || detail !== known.detail ? REST_MS : LONG_REST_MS;
  // The server must hear of the end before any change of setting, since that stays at the end.
  if ([step, known.step].includes(buffer.story.length - 1)) delay = PAINTED_MS;
  const { seeks } = buffer;
  mount.report = () => {
    clearTimeout(mount.resting);
    mount.report = undefined;
    reported.set(buffer, position);
    send("report", { story: buffer.story.id, step, detail, newAnchor, seeks, at: Date.now() });
  };
  mount.resting = setTimeout(mount.report, delay);
}

/** Follows a link as the Forward button would. One that names no data keeps the present data and settings.
 * @param {string} link Such as "./predict?part=rules". */
function visit(link) {
  const address = new URL(link, location.href);
  const present = [...new URLSearchParams(location.search)];
  const query = new URLSearchParams(present.filter(([name]) => !address.searchParams.has("data") || name.startsWith("embed")));
  for (const name of ["step", "detail"]) query.delete(name);
  for (const [name, value] of address.searchParams) query.set(name, value);
  address.search = `${query}`;
  history.pushState({}, "", address);
  dispatchEvent(new PopStateEvent("popstate", { state: { moved: true } }));
}

/**
 * @param {Mount} mount
 * @param {Component} component
 */
async function receive(mount, { data, parentElement, setStateValue }) {
  const message = await unpack(data);
  const Plotly = await loadPlotly(message.plotly, parentElement);
  if (mount.gone || !Plotly) return;
  mount.path = location.pathname;
  const goesOnPresenting = !mount.player && latest?.player?.presenting;
  latest = mount;
  mount.player ??= new Player(parentElement, Plotly);
  const { player } = mount;
  const buffer = bufferFor(message.story);
  const isNew = buffer !== player.buffer;
  buffer.ask = (request) => setStateValue("request", request);
  if (isNew) buffer.askedAt = null;
  if (message.seek && message.seek.count !== buffer.seeks) {
    buffer.detail = message.detail;
    reported.set(buffer, { step: message.seek.step, detail: message.detail });
  }
  buffer.load(message);
  player.root.toggleAttribute("data-movable", Boolean(message.movable));
  player.onGestures = (gestures) => setStateValue("gestures", { story: buffer.story.id, ...gestures });
  player.dark = isDark(parentElement);
  player.root.style.setProperty("--cs-reserve", `${message.reserve}px`);
  player.onDrawn = (step, frame) => {
    if ("intro" in player.root.dataset) return; // a reload or a change of setting should find the end
    const position = { step, detail: buffer.detail, anchor: JSON.stringify(frame.anchor) };
    if (message.linked !== false) showInAddress(mount, message, position);
    reportAtRest(mount, buffer, position, message.reports, setStateValue);
  };
  player.onCommand = (text, step) => {
    // A page's title follows the header's link, which keeps the data, the settings and the history right.
    const link = document.querySelector(`.st-key-link-${CSS.escape(text)} a`);
    if (text.startsWith("open ")) {
      writeAddress(); // the browser's Back then returns to this very step
      history.pushState(history.state, "", location.href);
    }
    if (link instanceof HTMLElement) link.click();
    else if (text.startsWith("./")) visit(text);
    else setStateValue("command", { story: buffer.story.id, text, step, at: Date.now() });
  };
  if (isNew && message.intro) playIntro(player, buffer);
  player.play(buffer);
  if (goesOnPresenting) player.present(true);
  if (isNew && !document.activeElement?.closest("[role=dialog], input, textarea")) player.focus();
}

/** @param {Component} component */
export default function (component) {
  const mount = mounts.get(component.parentElement) ?? { queue: Promise.resolve() };
  mounts.set(component.parentElement, mount);
  // Messages are taken strictly in order, though unpacking them is asynchronous.
  mount.queue = mount.queue.then(() => receive(mount, component)).catch(reportError);
  return () => {
    if (component.parentElement.isConnected) return;
    Object.assign(mount, { gone: true, report: undefined });
    setTimeout(() => document.querySelector(".cs-presenting") || mount.player?.present(false), HANDOVER_MS);
    clearTimeout(mount.resting);
    mount.player?.dispose();
  };
}
