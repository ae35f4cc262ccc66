// The projector. It shows the frames that Python made, and knows nothing of what they mean.

import { Controls } from "./controls.js";
import { build, fill, shrinkToFit } from "./elements.js";
import { actionFor, helpList } from "./keys.js";
import { Panels } from "./panels.js";

const SLOW_MS = 700;
const DESIGN_SIZE = { width: 1248, height: 666, font: 14 };

export class Player {
  buffer = null;
  speed = 2;
  playing = false;
  presenting = false;
  flipped = false;
  dark = false;
  onDrawn = () => {};
  onCommand = () => {};

  constructor(host, Plotly) {
    this.Plotly = Plotly;
    this.root = build([
      "div.player",
      { "data-testid": "player", tabindex: -1, role: "region", "aria-label": "Step player" },
    ]);
    this.sentence = build(["p.sentence", { "aria-live": "polite", "aria-atomic": true }]);
    host.append(this.root);
    this.listening = new AbortController();
    const { signal } = this.listening;
    document.addEventListener("keydown", (event) => this.onKey(event), { signal });
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.present(false), {
      signal,
    });
    this.root.addEventListener("click", (event) => this.onClick(event));
    this.root.addEventListener("change", () => this.pointing && this.focus());
    this.root.addEventListener("pointerdown", (event) => {
      this.pointing = true;
      if (!event.target.closest("button, select, input, a")) this.focus();
    });
    this.resizing = new ResizeObserver(() => this.refresh(true));
    this.resizing.observe(this.root);
    this.watching = setInterval(() => this.buffer?.waiting && this.refresh(), SLOW_MS / 4);
  }

  play(buffer) {
    if (buffer !== this.buffer) {
      this.buffer = buffer;
      this.playing = false;
      const actions = {
        run: (action) => this.run(action),
        go: (target) => this.go(target),
        enlarge: (name) => this.rearrange(() => this.panels.toggleEnlarged(name)),
        hide: (name) => this.rearrange(() => this.panels.toggleHidden(name)),
        setSpeed: (speed) => this.change(() => (this.speed = speed)),
        setDetail: (detail) => this.change(() => (buffer.detail = detail)),
      };
      // The panels stay if their places do, so that a new story does not flash.
      const layout = JSON.stringify(buffer.story.columns);
      const old = layout === this.layout ? null : this.panels;
      this.controls = new Controls(buffer.story, actions);
      if (layout !== this.layout) this.panels = new Panels(buffer.story.columns, this.Plotly, actions);
      this.layout = layout;
      this.command = null;
      this.help = build(helpList(buffer.story));
      // Panels that stay are not moved, which would lose how far they are scrolled.
      if (!this.panels.node.parentNode) this.root.append(this.panels.node);
      for (const node of [...this.root.children]) if (node !== this.panels.node) node.remove();
      this.root.prepend(this.controls.node, this.sentence);
      this.root.append(this.help);
      this.root.dataset.steps = buffer.story.length;
      delete this.root.dataset.step;
      old?.dispose();
    }
    this.refresh();
  }

  // A number is a step. Anything else is an order for the page, sent once the awaited step is on screen.
  go(target) {
    if (Number.isNaN(Number(target))) this.command = target;
    else this.buffer.seek(Number(target));
    this.refresh();
  }

  change(act) {
    act();
    this.refresh();
  }

  rearrange(act) {
    act();
    this.refresh(true);
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  onKey(event) {
    this.pointing = false;
    const action = this.buffer && actionFor(event, this.buffer.story);
    if (!action) return;
    event.preventDefault();
    this.run(action);
  }

  onClick(event) {
    const picked = event.target.closest("[data-variant]");
    if (picked) this.change(() => (this.buffer.variant = picked.dataset.variant));
    const link = event.target.closest("[data-go]");
    if (link) this.go(link.dataset.go);
    // After a click, Space should play, not press the same button again.
    // Someone on the keyboard keeps their place.
    if (event.detail && (link || event.target.closest("button"))) this.focus();
  }

  run(action) {
    const { buffer, panels } = this;
    const [verb, object] = action.split("-");
    const panel = panels.views[object - 1]?.slot.name;
    const restore = () => this.rearrange(() => panels.restore());
    const step = () => buffer.move(object ? action : `${verb}-${buffer.detail}`);
    const acts = {
      next: step,
      back: step,
      first: () => buffer.seek(0),
      last: () => buffer.seek(buffer.story.length - 1),
      play: () => this.setPlaying(!this.playing),
      faster: () => (this.speed = this.controls.faster(this.speed, 1)),
      slower: () => (this.speed = this.controls.faster(this.speed, -1)),
      detail: () => (buffer.detail = (buffer.detail + 1) % buffer.story.details.length),
      present: () => this.present(!this.presenting),
      theme: () => (this.flipped = this.presenting && !this.flipped),
      enlarge: () => panel && this.rearrange(() => panels.toggleEnlarged(panel)),
      hide: () => panel && this.rearrange(() => panels.toggleHidden(panel)),
      help: () => (this.help.hidden = !this.help.hidden),
      restore,
      escape: () => {
        if (!this.help.hidden) this.help.hidden = true;
        else if (panels.enlarged || !this.presenting) restore();
        else this.present(false);
      },
    };
    this.change(acts[verb]);
  }

  setPlaying(playing) {
    const { buffer } = this;
    this.playing = playing;
    cancelAnimationFrame(this.nextBeat);
    const atEnd = () => !buffer.waiting && buffer.step === buffer.story.length - 1;
    if (playing && atEnd()) buffer.seek(0);
    let due = performance.now() + 1000 / this.speed / 2;
    const beat = (now) => {
      if (!this.playing) return;
      if (now >= due && !buffer.waiting) {
        due = Math.max(due + 1000 / this.speed, now - 100);
        this.playing = !atEnd();
        this.run("next");
      }
      this.nextBeat = requestAnimationFrame(beat);
    };
    this.nextBeat = requestAnimationFrame(beat);
  }

  // The class alone fills the window, so presenting works even where the browser refuses full screen.
  present(presenting) {
    if (presenting === this.presenting) return;
    this.presenting = presenting;
    this.flipped = false;
    this.root.classList.toggle("cs-presenting", presenting);
    if (presenting) this.root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.focus();
    this.refresh(true);
  }

  // However many presses came in, only the latest step is drawn, once a frame.
  refresh(resized = false) {
    if (!this.buffer) return;
    this.buffer.fetch();
    this.resized ||= resized;
    this.stale = true;
    if (this.drawing) return;
    this.drawing = true;
    requestAnimationFrame(async () => {
      this.stale = false;
      try {
        if (this.buffer) await this.draw();
      } finally {
        this.drawing = false;
      }
      if (this.stale) this.refresh();
    });
  }

  async draw() {
    const { buffer, panels, root } = this;
    const { frame, shown, parts, waiting } = buffer;
    const slow = waiting && performance.now() - buffer.waitingSince > SLOW_MS;
    const rearranged = Boolean(panels.enlarged) || panels.hidden.size > 0;
    this.controls.update({
      step: buffer.step,
      detail: buffer.detail,
      playing: this.playing,
      speed: this.speed,
      slow,
      rearranged,
    });
    root.classList.toggle("cs-slow", slow);
    root.dataset.theme = this.dark === this.flipped ? "light" : "dark";
    root.dataset.complete = buffer.complete;
    if (!frame) return;
    if (this.resized || !this.zoom) this.measure();
    this.sentence.setAttribute("aria-live", this.playing && this.speed > 1 ? "off" : "polite");
    const changed = [
      ...panels.write(frame, parts),
      ...(fill(this.sentence, frame.sentence, parts) ? [this.sentence] : []),
    ];
    const boxes = this.resized ? [this.sentence, ...panels.visible.map((view) => view.body)] : changed;
    this.resized = false;
    shrinkToFit(boxes.filter((box) => !box.querySelector(".cs-scrolls")));
    await panels.draw(frame, parts, { theme: root.dataset.theme, zoom: this.zoom });
    if (buffer !== this.buffer) return;
    root.dataset.step = shown + 1;
    if (!waiting) this.onDrawn(shown, frame);
    if (this.command && !buffer.waiting && shown === buffer.shown) {
      this.onCommand(this.command, shown);
      this.command = null;
    }
  }

  measure() {
    const room = Math.min(
      this.root.clientWidth / DESIGN_SIZE.width,
      this.root.clientHeight / DESIGN_SIZE.height,
    );
    this.zoom = Math.max(Math.floor(room * 20) / 20, 1);
    this.root.style.fontSize = `${DESIGN_SIZE.font * this.zoom}px`;
  }

  dispose() {
    this.listening.abort();
    this.resizing.disconnect();
    clearInterval(this.watching);
    this.playing = false;
    this.buffer = null;
    this.panels?.dispose();
    this.root.remove();
  }
}
