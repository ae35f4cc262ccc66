// The pad lies over a map whose points can be changed. It turns pointers and keys into gestures, and draws
// what the hand has done until the server's map shows it.
import { build, fill, placed } from "./elements.js";
import { Gestures } from "./gestures.js";

/** @import { Plot } from "./plot.js" */

const REACH = 16; // in pixels, from the pointer to a point that it takes
const FINGER_REACH = 26;
const LEAST_DRAG = 3;
const SPRAY_GAP = 16; // the pointer travels this far for each point
const SPRAY_RADIUS = 20;
const KEY_STRIDES = 100; // an arrow key crosses the map in about so many presses
const PAD_KEYS = "N and P choose a point. Arrows move, and Shift goes further. Enter adds or erases.";
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(first: PadPoint | Point, second: PadPoint | Point) => boolean} */
const isAt = (first, second) => first[0] === second[0] && first[1] === second[1];

export class Pad {
  /** @type {Point | null} The chosen point, or the place where Enter acts. */
  chosen = null;
  /** @type {Point} Where the pointer was pressed, or last sprayed, in pixels. */
  pressed = [0, 0];
  /** @type {number | null} */
  pointer = null;
  hasMoved = false;

  /**
   * @param {Plot} plot
   * @param {PadState} state
   */
  constructor(plot, state) {
    this.plot = plot;
    this.state = state;
    this.tool = state.firstTool;
    const about = { tabindex: 0, role: "application", "aria-label": `The points. ${PAD_KEYS}` };
    /** @type {HTMLElement} */
    this.node = build(["div.pad", about]);
    this.gestures = new Gestures((detail) => this.node.dispatchEvent(new CustomEvent("cs-gestures", { detail, bubbles: true })));
    this.panel = /** @type {HTMLElement} */ (plot.node.closest(".cs-panel"));
    this.panel.addEventListener("click", (event) => this.onTool(event));
    this.node.addEventListener("pointerdown", (event) => this.onPress(event));
    this.node.addEventListener("pointermove", (event) => this.onDrag(event));
    this.node.addEventListener("lostpointercapture", ({ pointerId }) => pointerId === this.pointer && this.release());
    this.node.addEventListener("keydown", (event) => this.onKey(event));
    this.node.addEventListener("keyup", ({ key }) => key in ARROWS && this.pointer === null && this.release());
    this.node.addEventListener("blur", () => this.pointer === null && this.release());
    plot.sheet.append(this.node);
  }

  /** @param {PadState} state */
  show(state) {
    if (!state.points.length && this.state.points.length) this.tool = state.firstTool;
    this.state = state;
    this.gestures.forget(state.done);
    this.node.style.cssText = placed(this.plot.geometry().box);
    this.draw();
  }

  /** The points as they will be, once the server has taken every gesture. */
  get points() {
    let points = [...this.state.points];
    for (const { verb, outcome, places } of this.gestures.all) {
      const moved = verb === "move" ? points.findLastIndex((point) => isAt(point, places[0])) : -1;
      if (moved >= 0) points[moved] = [...places[1], points[moved][2]];
      if (verb === "add") points.push(...places.map((place) => /** @type {PadPoint} */ ([...place, outcome])));
      if (verb === "erase") points = points.filter((point) => !places.some((place) => isAt(point, place)));
      if (verb === "clear") points = [];
    }
    return points;
  }

  get verb() {
    return this.tool.split(" ")[0];
  }

  /** @type {(place: PadPoint | Point) => Point} */
  pixelsOf(place) {
    const { x, y } = this.plot.geometry();
    return [x(place[0]), y(place[1])];
  }

  /** @type {(pixels: Point) => Point} */
  placeOf(pixels) {
    const [across, up] = this.state.axes;
    const [low, high] = [this.pixelsOf([across.low, up.low]), this.pixelsOf([across.high, up.high])];
    const [x, y] = this.state.axes.map((axis, at) =>
      this.rounded(axis.low + ((axis.high - axis.low) * (pixels[at] - low[at])) / (high[at] - low[at]), at),
    );
    return [x, y];
  }

  /** @type {(value: number, axis: number) => number} */
  rounded(value, axis) {
    const { low, high, step } = this.state.axes[axis];
    const steps = Math.min(Math.max(Math.round(value / step), Math.ceil(low / step)), Math.floor(high / step));
    return Number((steps * step).toPrecision(15));
  }

  /** The places of the points within reach, nearest first.
   * @type {(pixels: Point, reach: number) => Point[]} */
  near([x, y], reach) {
    const gaps = this.points.map((point) => {
      const [left, top] = this.pixelsOf(point);
      return { place: /** @type {Point} */ ([point[0], point[1]]), gap: Math.hypot(left - x, top - y) };
    });
    return gaps.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap).map(({ place }) => place);
  }

  /** @type {(event: PointerEvent) => [Point, number]} */
  pointed({ clientX, clientY, pointerType }) {
    const { left, top } = this.node.getBoundingClientRect();
    return [[clientX - left, clientY - top], (pointerType === "touch" ? FINGER_REACH : REACH) * this.plot.canvas.scale];
  }

  /** @param {MouseEvent} event */
  onTool({ target }) {
    const tool = /** @type {Element} */ (target).closest("[data-tool]")?.getAttribute("data-tool");
    if (!tool) return;
    if (tool === "clear") this.gestures.begin(tool, "", []);
    else this.tool = tool;
    this.chosen = null;
    this.release();
  }

  /** @param {Point[]} places */
  begin(places) {
    this.gestures.begin(this.verb, this.tool.slice(this.verb.length + 1), places);
  }

  /** @param {PointerEvent} event */
  onPress(event) {
    event.stopPropagation(); // or the player would take the keyboard's focus
    if (event.button || this.pointer !== null) return;
    const [pixels, reach] = this.pointed(event);
    const [nearest] = this.near(pixels, reach);
    Object.assign(this, { pointer: event.pointerId, pressed: pixels, hasMoved: false });
    this.node.setPointerCapture(event.pointerId);
    this.chosen = this.verb === "move" ? (nearest ?? null) : null;
    if (this.verb === "add") this.begin([this.placeOf(pixels)]);
    else if (this.verb === "erase") this.begin(nearest ? [nearest] : []);
    else if (nearest) this.begin([nearest, nearest]);
    this.draw();
  }

  /** @param {PointerEvent} event */
  onDrag(event) {
    const [pixels, reach] = this.pointed(event);
    const { held } = this.gestures;
    if (!held || event.pointerId !== this.pointer) {
      this.node.dataset.near = `${this.near(pixels, reach).length > 0}`;
      return;
    }
    const travelled = Math.hypot(pixels[0] - this.pressed[0], pixels[1] - this.pressed[1]);
    this.hasMoved ||= travelled > LEAST_DRAG;
    if (!this.hasMoved) return;
    const before = JSON.stringify(held.places);
    if (held.verb === "move") this.chosen = held.places[1] = this.placeOf(pixels);
    else if (held.verb === "erase") held.places.push(...this.near(pixels, reach));
    else if (travelled >= SPRAY_GAP && held.places.length < this.state.room) {
      const [angle, radius] = [2 * Math.PI * Math.random(), SPRAY_RADIUS * Math.sqrt(Math.random())];
      held.places.push(this.placeOf([pixels[0] + radius * Math.cos(angle), pixels[1] + radius * Math.sin(angle)]));
      this.pressed = pixels;
    }
    if (JSON.stringify(held.places) === before) return;
    this.gestures.changed();
    this.draw();
  }

  release() {
    this.pointer = null;
    this.gestures.finish();
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, shiftKey, repeat } = event;
    const turn = { n: 1, p: -1 }[key.toLowerCase()];
    if (key === "Escape" && this.gestures.held) {
      this.chosen = null;
      this.gestures.cancel();
    } else if (this.pointer !== null) return;
    else if (key in ARROWS) this.nudge(ARROWS[key], shiftKey ? 5 : 1);
    else if (turn) this.turn(turn);
    else if (["Delete", "Backspace"].includes(key) && this.chosen) this.gestures.begin("erase", "", [this.chosen]);
    else if (["Enter", " "].includes(key) && this.verb !== "move" && !repeat) {
      this.chosen ??= this.middle;
      this.begin(this.verb === "add" ? [this.chosen] : this.near(this.pixelsOf(this.chosen), REACH).slice(0, 1));
    } else return;
    event.preventDefault();
    if (!(key in ARROWS)) this.gestures.finish();
    this.draw();
  }

  get middle() {
    return this.placeOf([this.node.offsetWidth / 2, this.node.offsetHeight / 2]);
  }

  /** Chooses the next or the previous point, from left to right.
   * @param {number} by */
  turn(by) {
    const { chosen } = this;
    const points = this.points.sort((a, b) => by * (a[0] - b[0] || a[1] - b[1]));
    const next = points.find((point) => chosen && by * (point[0] - chosen[0] || point[1] - chosen[1]) > 0) ?? points[0];
    this.chosen = next ? [next[0], next[1]] : null;
  }

  /** With Move, an arrow takes the chosen point along. With another tool it moves only the ring.
   * @type {(direction: Point, strides: number) => void} */
  nudge(direction, strides) {
    const isMoving = this.verb === "move";
    const from = this.chosen ?? this.middle;
    if (isMoving && !(this.chosen && this.points.some((point) => isAt(point, from)))) return this.turn(1);
    const [x, y] = this.state.axes.map(({ low, high, step }, at) => {
      const stride = step * Math.max(Math.round((high - low) / step / KEY_STRIDES), 1);
      return direction[at] ? this.rounded(from[at] + direction[at] * strides * stride, at) : from[at];
    });
    this.chosen = [x, y];
    if (!isMoving) return;
    if (!this.gestures.held) this.begin([from, from]);
    this.gestures.held?.places.splice(1, 1, this.chosen);
    this.gestures.changed();
  }

  draw() {
    const tools = [...this.panel.querySelectorAll("[data-tool]:not([data-tool=clear])")];
    if (!tools.some((button) => button.getAttribute("data-tool") === this.tool)) this.tool = this.state.firstTool;
    for (const button of tools) button.ariaPressed = `${button.getAttribute("data-tool") === this.tool}`;
    const { points, chosen, gestures } = this;
    Object.assign(this.node.dataset, { verb: this.verb, waiting: gestures.all.length > 0, heard: this.state.heard });
    const isOnPoint = chosen && points.some((point) => isAt(point, chosen));
    const ring = chosen && (isOnPoint || this.verb !== "move") ? this.ring(chosen) : [];
    const marks = gestures.all.flatMap((gesture) => this.marksOf(gesture, points));
    fill(this.node, [["svg", { "aria-live": "polite" }, ["g", { "aria-hidden": true }, ...marks], ...ring], ["p", PAD_KEYS]]);
  }

  /** @type {(gesture: Gesture, points: PadPoint[]) => any[]} */
  marksOf({ verb, outcome, places }, points) {
    if (verb === "add") return places.map((place) => this.glyph(place, outcome));
    if (verb !== "move") return [];
    const [[x1, y1], [x2, y2]] = places.map((place) => this.pixelsOf(place));
    const moved = points.findLast((point) => isAt(point, places[1]));
    return [["line", { x1, y1, x2, y2 }], ["circle.origin", { cx: x1, cy: y1, r: 4.5 }], moved ? this.glyph(places[1], moved[2]) : ""];
  }

  /** @type {(place: Point, outcome: string) => any[]} */
  glyph(place, outcome) {
    const [x, y] = this.pixelsOf(place);
    const [, shape, colour] = this.state.looks.find(([name]) => name === outcome) ?? ["", "●", "var(--cs-muted)"];
    return ["text.glyph", { x, y, style: `fill:${colour}` }, shape];
  }

  /** @type {(place: Point) => any[]} */
  ring(place) {
    const [x, y] = this.pixelsOf(place);
    const radius = 12 * this.plot.canvas.scale;
    const where = place.map((value) => Number(value.toPrecision(10))).join(", ");
    return [["circle.ring", { cx: x, cy: y, r: radius }], ["text.where", { x, y: y + (y > 3 * radius ? -2 : 2) * radius }, where]];
  }

  dispose() {
    clearTimeout(this.gestures.repeating);
  }
}
