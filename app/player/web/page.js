// The player inside a Streamlit page. Streamlit calls this with each new message, and on a change of theme.

import { Player } from "./player.js";
import { FrameBuffer, unpack } from "./buffer.js";

const BUFFERS_KEPT = 4;
const REST_MS = 200;
const LONG_REST_MS = 1000;
const buffers = new Map(); // outside the element, so that a position survives leaving the page
const reported = new WeakMap(); // for each buffer, the position that the server knows
const mounts = new WeakMap();
let plotlyLoading;

// Streamlit's own charts may put another version on window, so keep ours aside.
function loadPlotly(path) {
  plotlyLoading ??= new Promise((resolve, reject) => {
    const theirs = window.Plotly;
    const script = Object.assign(document.createElement("script"), {
      src: new URL(path, location.href),
      onerror: reject,
    });
    script.onload = () => {
      resolve(window.Plotly);
      if (theirs) window.Plotly = theirs;
    };
    document.head.append(script);
  });
  return plotlyLoading;
}

function bufferFor({ story }) {
  if (!buffers.has(story.id)) {
    buffers.set(story.id, new FrameBuffer(story));
    if (buffers.size > BUFFERS_KEPT) buffers.delete(buffers.keys().next().value);
  }
  return buffers.get(story.id);
}

function isDark(element) {
  const probe = element.appendChild(document.createElement("i"));
  probe.style.color = "var(--st-background-color)";
  const [red, green, blue] = getComputedStyle(probe)
    .color.match(/[\d.]+/g)
    .map(Number);
  probe.remove();
  return red + green + blue < 384;
}

// An address with a step and no detail means the finest detail. With neither, it means the story's first.
function writeAddress(story, step, detail) {
  const address = new URL(location.href);
  const implied = step ? 0 : story.firstDetail;
  const values = { step: step && step + 1, detail: detail !== implied && detail + 1 };
  for (const [name, value] of Object.entries(values)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

async function receive(mount, { data, parentElement, setStateValue }) {
  const message = await unpack(data);
  const Plotly = await loadPlotly(message.plotly);
  if (mount.gone) return;
  mount.player ??= new Player(parentElement, Plotly);
  const { player } = mount;
  const buffer = bufferFor(message);
  const isNew = buffer !== player.buffer;
  buffer.ask = (request) => setStateValue("request", request);
  if (isNew) buffer.askedAt = null;
  const isSeek = message.seek.count !== buffer.seeks;
  if (isSeek) buffer.detail = message.detail;
  buffer.load(message);
  if (isSeek) {
    const { step } = message.seek;
    reported.set(buffer, { step, detail: message.detail, anchor: JSON.stringify(message.frames[step]?.anchor) });
  }
  player.dark = isDark(parentElement);
  player.root.style.setProperty("--cs-reserve", `${message.reserve}px`);
  player.onDrawn = (step, frame) => {
    const { story, detail } = buffer;
    const known = reported.get(buffer);
    const anchor = JSON.stringify(frame.anchor);
    const newAnchor = message.reports && anchor !== known.anchor;
    const report = () => {
      reported.set(buffer, { step, detail, anchor });
      setStateValue("report", { story: story.id, step, detail, newAnchor, at: Date.now() });
    };
    // Each report costs the server a run, so one that changes nothing on the page waits for a longer rest.
    const reachedOrLeftEnd = step !== known.step && [step, known.step].includes(story.length - 1);
    const isUrgent = newAnchor || reachedOrLeftEnd || detail !== known.detail;
    clearTimeout(mount.resting);
    mount.resting = setTimeout(() => {
      if (message.linked !== false) writeAddress(story, step, detail);
      if (isUrgent) report();
      else if (step !== known.step) mount.resting = setTimeout(report, LONG_REST_MS);
    }, REST_MS);
  };
  player.onCommand = (text, step) =>
    setStateValue("command", { story: buffer.story.id, text, step, at: Date.now() });
  player.play(buffer);
  if (isNew && !document.activeElement.closest("[role=dialog], input, textarea")) player.focus();
}

export default function (component) {
  if (!mounts.has(component.parentElement)) mounts.set(component.parentElement, { queue: Promise.resolve() });
  const mount = mounts.get(component.parentElement);
  // Messages are taken strictly in order, though unpacking them is asynchronous.
  mount.queue = mount.queue.then(() => receive(mount, component)).catch(reportError);
  return () => {
    if (component.parentElement.isConnected) return;
    mount.gone = true;
    clearTimeout(mount.resting);
    mount.player?.dispose();
  };
}
