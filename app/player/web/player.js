// The player. It shows the frames that Python made, and knows nothing of what they mean.
import { Autoplay } from "./autoplay.js";
import { Controls } from "./controls.js";
import { build, fill, shrinkToFit } from "./elements.js";
import { actionFor, helpList } from "./keys.js";
import { showDivider } from "./lists.js";
import { chosenOptions, setOption } from "./options.js";
import { Panels } from "./panels.js";
import { measure } from "./room.js";

/** @import { FrameBuffer } from "./buffer.js" */

const SLOW_MS = 700;
const AFTER_PAINT_MS = 10;

export class Player {
  /** @type {FrameBuffer | null} */
  buffer = null;
  /** @type {Controls | null} */
  controls = null;
  /** @type {{step: number, detail: number} | null} Where a click on a node came from. */
  origin = null;
  /** @type {string | null} For the page, once the awaited step is on screen. */
  command = null;
  /** @type {number | null} */
  drawnStep = null;
  autoplay = new Autoplay(() => this.run("next"));
  presenting = false;
  flipped = false;
  dark = false;
  pointing = false;
  resized = true;
  stale = false;
  drawing = false;
  zoom = 1;
  /** @type {(step: number, frame: Frame) => void} */
  onDrawn = () => {};
  /** @type {(command: string, step: number) => void} */
  onCommand = () => {};
  /** @type {(command?: string) => boolean} Whether Back or Next can lead out of the story. */
  follows = Boolean;
  /** @type {(gestures: object) => void} */
  onGestures = () => {};

  /**
   * @param {Element | ShadowRoot} host
   * @param {PlotlyLibrary} Plotly
   */
  constructor(host, Plotly) {
    /** @type {HTMLElement} */
    this.root = build([
      "div.player",
      { "data-testid": "player", tabindex: -1, role: "region", "aria-label": "Step player" },
    ]);
    /** @type {HTMLElement} */
    this.sentence = build(["p.sentence", { "aria-live": "polite", "aria-atomic": true }]);
    /** @type {HTMLElement} */
    this.help = build(["div"]);
    this.panels = new Panels(Plotly, {
      go: (target) => this.go(target),
      enlarge: (name) => this.enlarge(name),
    });
    this.root.append(this.sentence, this.panels.node, this.help);
    host.append(this.root);
    this.listening = new AbortController();
    const { signal } = this.listening;
    document.addEventListener("keydown", (event) => this.onKey(event), { signal, capture: true });
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.present(false), { signal });
    this.root.addEventListener("click", (event) => this.onClick(event));
    this.root.addEventListener("cs-gestures", (event) => this.onGestures(/** @type {CustomEvent} */ (event).detail));
    this.root.addEventListener("change", (event) => this.onChange(event));
    this.root.addEventListener("pointerdown", (event) => {
      this.pointing = true;
      if (!(/** @type {Element} */ (event.target).closest("button, select, input, a, summary"))) this.focus();
    });
    this.resizing = new ResizeObserver(() => this.refresh(true));
    this.resizing.observe(this.root);
    const watch = () => (this.buffer?.settled === false ? this.refresh() : this.buffer?.fetch());
    this.watching = setInterval(watch, SLOW_MS / 4);
  }

  /** @param {FrameBuffer} buffer */
  play(buffer) {
    if (buffer !== this.buffer) {
      this.autoplay.stop();
      Object.assign(this, { buffer, command: null, origin: null, drawnStep: null });
      this.controls?.node.remove();
      this.controls = new Controls(buffer.story, {
        goToStop: (number) => this.change(() => buffer.seekStop(number)),
        setSpeed: (speed) => this.change(() => (this.autoplay.chosenSpeed = speed)),
      });
      this.root.prepend(this.controls.node);
      this.root.classList.toggle("cs-bare", !buffer.story.hasControls);
      this.help.remove();
      this.help = this.root.appendChild(build(helpList(buffer.story)));
      this.root.dataset.steps = `${buffer.story.length}`;
      delete this.root.dataset.step;
      this.resized = true;
    }
    this.refresh();
  }

  /** A number is a step, and "12@1" is a step in another view. "variant 3" picks one. Anything else is a command for the page.
   * @param {number | string} target */
  go(target) {
    const { buffer } = this;
    const [step, detail] = `${target}`.split("@").map(Number);
    if (!buffer) return;
    if (`${target}`.startsWith("variant ")) buffer.variant = `${target}`.slice("variant ".length);
    else if (Number.isNaN(step)) this.command = `${target}`;
    else {
      this.autoplay.stop(); // or what was asked for would be gone before it could be read
      if (detail !== undefined) {
        this.origin ??= { step: buffer.step, detail: buffer.detail };
        if (buffer.views.some((view) => view.detail === detail) || buffer.ask) buffer.detail = detail;
        this.panels.enlarged = "";
      }
      buffer.seek(step);
    }
    this.refresh();
  }

  /** @param {() => unknown} act */
  change(act) {
    act();
    this.refresh();
  }

  /** @param {string} name */
  enlarge(name) {
    this.panels.enlarged = name === this.panels.enlarged ? "" : name;
    this.refresh();
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    this.pointing = false;
    const action = this.buffer && actionFor(event, this.buffer.story);
    if (!action) return;
    event.preventDefault();
    if (event.key.startsWith("Page")) event.stopPropagation(); // a clicker must not move a slider too
    this.run(action);
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const { buffer } = this;
    const control = /** @type {Element} */ (event.target).closest("button, [data-go]");
    if (!buffer || !(control instanceof HTMLElement)) return;
    const { variant, go, action, option } = control.dataset;
    if (variant) buffer.variant = variant;
    if (go) this.go(go);
    if (action) this.run(action);
    if (option) setOption(option, control.getAttribute("value") ?? undefined);
    // After a click, Space should play, not press the same button again. Someone on the keyboard keeps their place.
    if (event.detail) this.focus();
    this.refresh(Boolean(option));
  }

  /** @param {Event} event */
  onChange(event) {
    const { dataset, value } = /** @type {HTMLSelectElement} */ (event.target);
    if (dataset.option) this.change(() => setOption(dataset.option ?? "", value));
    if (this.pointing) this.focus();
  }

  /** @param {string} action */
  run(action) {
    const { buffer, autoplay } = this;
    if (!buffer) return;
    const [verb, object] = action.split("-");
    const { details, jumps, length } = buffer.story;
    const moveOr = (command = "") => (this.follows(command) && !buffer.waiting ? this.go(command) : buffer.move(action));
    const offered = [...details.keys()].filter(
      (at) => buffer.ask || buffer.views.some((view) => view.detail === at),
    );
    /** @type {Record<string, () => unknown>} */
    const acts = {
      next: () => moveOr(buffer.frame?.onward),
      back: () => moveOr(buffer.frame?.backward),
      skip: () => buffer.move(buffer.frame?.moves.skip === undefined ? `next-${jumps[0]}` : "skip"),
      first: () => buffer.seek(0),
      last: () => buffer.seek(length - 1),
      play: () => (autoplay.playing ? autoplay.stop() : autoplay.start(buffer)),
      faster: () => autoplay.changeSpeed(buffer, 1),
      slower: () => autoplay.changeSpeed(buffer, -1),
      detail: () =>
        buffer.setDetail(object ? Number(object) : (offered.find((at) => at > buffer.detail) ?? offered[0])),
      present: () => this.present(!this.presenting),
      theme: () => (this.flipped = this.presenting && !this.flipped),
      enlarge: () => this.enlarge(this.panels.views[Number(object) - 1]?.name ?? this.panels.enlarged),
      help: () => (this.help.hidden = !this.help.hidden),
      escape: () => this.escape(buffer),
    };
    this.change(acts[verb]);
  }

  /** Undoes the latest thing that was opened.
   * @param {FrameBuffer} buffer */
  escape(buffer) {
    const menu = this.root.querySelector("details[open]");
    if (menu) menu.removeAttribute("open");
    else if (!this.help.hidden) this.help.hidden = true;
    else if (this.panels.enlarged) this.panels.enlarged = "";
    else if (this.origin) {
      buffer.detail = this.origin.detail;
      buffer.seek(this.origin.step);
      this.origin = null;
    } else this.present(false);
  }

  /** The class alone fills the window, so presenting works even where the browser refuses full screen.
   * The whole document goes full screen, so that this lasts if the player is built anew.
   * @param {boolean} presenting */
  present(presenting) {
    if (presenting === this.presenting) return;
    Object.assign(this, { presenting, flipped: false });
    this.root.classList.toggle("cs-presenting", presenting);
    const { keyboard } = /** @type {any} */ (navigator);
    if (presenting) {
      document.documentElement.requestFullscreen?.().catch(() => {});
      keyboard?.lock(["Escape"]).catch(() => {}); // so that Esc can put a panel back before it leaves full screen
    } else {
      this.panels.enlarged = "";
      keyboard?.unlock();
      if (document.fullscreenElement) document.exitFullscreen();
    }
    this.focus();
    this.refresh(true);
  }

  // However many presses came in, only the latest step is drawn, once a frame.
  refresh(resized = false) {
    if (!this.buffer) return;
    this.resized ||= resized;
    this.stale = true;
    this.root.dataset.settled = "false";
    if (this.drawing) return;
    this.drawing = true;
    // A press is drawn at once, while the browser waits for its next frame. A resize must wait for that frame.
    (resized ? requestAnimationFrame : queueMicrotask)(async () => {
      this.stale = false;
      try {
        if (this.buffer) await this.draw(this.buffer);
      } finally {
        requestAnimationFrame(() => {
          this.drawing = false;
          if (this.stale) this.refresh();
          else setTimeout(() => this.lookAhead(), AFTER_PAINT_MS);
        });
      }
    });
  }

  /** @param {FrameBuffer} buffer */
  async draw(buffer) {
    const { panels, root } = this;
    const resized = this.resized;
    this.resized = false;
    if (resized || !buffer.screen) ({ zoom: this.zoom, screen: buffer.screen } = measure(root, panels.node));
    buffer.screen = { ...buffer.screen, enlarged: panels.enlarged, options: chosenOptions() };
    if (!buffer.settled) buffer.fetch();
    const { frame, shown, parts, waiting, settled } = buffer;
    const slow = waiting && performance.now() - (buffer.waitingSince ?? 0) > SLOW_MS;
    if (!waiting && this.origin?.step === buffer.step) this.origin = null;
    const [playing, speed] = [this.autoplay.playing, this.autoplay.speed(buffer)];
    const number = Number.isNaN(Number(buffer.queue[0])) ? (frame?.number ?? 0) : Number(buffer.queue[0]);
    this.controls?.update({
      number,
      named: frame?.count,
      detail: buffer.detail,
      playing,
      speed,
      slow,
      canReturn: Boolean(this.origin),
      isAtStart: !waiting && buffer.step === 0 && !this.follows(frame?.backward),
      isAtEnd: !waiting && buffer.step === buffer.story.length - 1 && !this.follows(frame?.onward),
    });
    root.classList.toggle("cs-slow", slow);
    root.dataset.theme = this.dark === this.flipped ? "light" : "dark";
    root.dataset.complete = `${buffer.complete}`;
    const options = (frame?.options ?? chosenOptions()).map(([name]) => name);
    root.dataset.options = options.join(" ");
    root.dataset.screen = JSON.stringify(buffer.screen); // "Add this step" reads it
    if (!frame || !shown) return;
    this.sentence.ariaLive = playing && speed > 1 ? "off" : "polite";
    const moved = panels.arrange(parts.get(frame.columns.part), frame.large);
    const changed = panels.write(frame, parts);
    if (fill(this.sentence, [frame.sentence], parts)) changed.push(this.sentence);
    for (const button of root.querySelectorAll(".cs-disclosure"))
      button.ariaExpanded = `${options.includes(button.getAttribute("name") ?? "")}`;
    const boxes = resized || moved ? [this.sentence, ...panels.bodies] : changed;
    const moving = this.drawnStep !== null && shown.step > this.drawnStep;
    const hasStepped = this.drawnStep !== null && shown.step !== this.drawnStep;
    // On a phone a lesson's words come first, and may have been scrolled past.
    if (hasStepped && "lesson" in frame.panels && root.getBoundingClientRect().top < 0) root.scrollIntoView();
    this.drawnStep = shown.step;
    const drawn = panels.draw(frame, parts, this.rendering, moving);
    shrinkToFit(boxes.filter((box) => !box.querySelector(".cs-scrolls, .cs-divider")));
    if (hasStepped) boxes.forEach(showDivider); // a list opens at its top
    await drawn;
    if (buffer !== this.buffer) return;
    Object.assign(root.dataset, {
      step: shown.step + 1,
      detail: shown.detail + 1,
      settled: settled && !this.stale,
    });
    if (!waiting) this.onDrawn(shown.step, frame);
    if (this.command && !buffer.waiting && shown.step === buffer.shown?.step) {
      this.onCommand(this.command, shown.step);
      this.command = null;
    }
  }

  /** @returns {Rendering} */
  get rendering() {
    const { panels, root, zoom } = this;
    return { theme: root.dataset.theme ?? "", zoom, enlarged: panels.isEnlarged || panels.large };
  }

  // Work that nobody waits for comes after the picture.
  lookAhead() {
    const { buffer } = this;
    buffer?.fetch();
    const likely = buffer?.likelyFrame;
    if (likely && !this.drawing && !this.autoplay.playing)
      this.panels.prepare(likely, buffer.parts, this.rendering);
  }

  dispose() {
    this.listening.abort();
    this.resizing.disconnect();
    clearInterval(this.watching);
    this.autoplay.stop();
    this.buffer = null;
    this.panels.dispose();
    this.root.remove();
  }
}
