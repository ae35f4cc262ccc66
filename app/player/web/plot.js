// One Plotly figure and the light marks over it. Plotly redraws only when the figure changes.
// That takes some 15 ms, so the figure that is likely to come next is drawn beforehand, on a spare canvas.
import { Canvas } from "./canvas.js";
import { build, fill, placed } from "./elements.js";
import { Flights } from "./motion.js";
import { Pad } from "./pad.js";
import { tabStops } from "./stops.js";

/** @import { Picture } from "./canvas.js" */

export class Plot {
  marked = "";
  /** @type {Panel} */
  panel = {};
  /** @type {Parts} */
  parts = new Map();
  /** @type {{axis: "x" | "y", places: number[], steps?: (number | string)[]} | undefined} */
  handle;
  /** @type {Pad | undefined} */
  pad;

  /**
   * @param {PlotlyLibrary} Plotly
   * @param {(target: number | string) => void} go
   */
  constructor(Plotly, go) {
    this.go = go;
    this.flights = new Flights();
    this.canvas = new Canvas(Plotly, (node) => this.listen(node));
    this.spare = new Canvas(Plotly, (node) => this.listen(node));
    /** @type {HTMLElement} */
    this.node = build(["div.figure", ["div.sheet", ["div.marks"]]]);
    this.sheet = /** @type {HTMLElement} */ (this.node.firstChild);
    this.overlay = /** @type {HTMLElement} */ (this.sheet.firstChild);
    this.overlay.before(this.canvas.node);
    /** @type {HTMLElement} */
    this.stops = build(["div.stops"]);
    this.sheet.append(this.flights.node, this.stops);
    this.node.addEventListener("pointerdown", (event) => this.startDrag(event), true);
    this.node.addEventListener("pointermove", (event) => this.drag(event));
  }

  /** A mouse drags from anywhere. A finger has to take the grip, since elsewhere it scrolls the page.
   * @param {PointerEvent} event */
  startDrag(event) {
    const onGrip = /** @type {Element} */ (event.target).closest(".cs-grip");
    if (!this.handle || !this.canvas.node.layout || event.buttons !== 1) return;
    if (event.pointerType !== "mouse" && !onGrip) return;
    this.node.setPointerCapture(event.pointerId);
    if (!onGrip) this.drag(event);
  }

  /** Go to the step whose place is nearest to the pointer.
   * @param {PointerEvent} event */
  drag(event) {
    if (!this.handle || !this.node.hasPointerCapture(event.pointerId)) return;
    const { axis, places, steps } = this.handle;
    const pixel = this.geometry()[axis];
    const at = (axis === "x" ? event.clientX : event.clientY) - this.overlay.getBoundingClientRect()[axis];
    const gaps = places.map((value) => Math.abs(pixel(value) - at));
    const nearest = gaps.indexOf(Math.min(...gaps));
    this.go(steps?.[nearest] ?? nearest);
  }

  /** Null while there is no room to draw in.
   * @type {(panel: Panel, parts: Parts, rendering: Rendering) => Picture | null} */
  pictureOf(panel, parts, rendering) {
    const { offsetWidth: width, offsetHeight: height } = this.node;
    const part = panel.figure?.part ?? "";
    const name = [part, width, height, ...Object.values(rendering)].join();
    return Math.min(width, height) > 20 ? { name, figure: parts.get(part), width, height, rendering } : null;
  }

  /** @type {(panel: Panel, parts: Parts, rendering: Rendering) => Promise<void>} */
  async prepare(panel, parts, rendering) {
    const picture = this.pictureOf(panel, parts, rendering);
    if (picture && ![this.canvas.name, this.spare.name].includes(picture.name))
      await this.spare.draw(picture, getComputedStyle(this.node));
  }

  /** @type {(panel: Panel, parts: Parts, rendering: Rendering, moving: boolean) => Promise<void>} */
  async show(panel, parts, rendering, moving) {
    Object.assign(this, { panel, parts, handle: parts.get(panel.handle?.part ?? "") });
    if (panel.pad) this.pad?.gestures.hear(panel.pad.heard); // the server works on the next map while this is drawn
    this.node.dataset.handle = this.handle?.axis ?? "";
    if (this.canvas.name.startsWith(`${panel.figure?.part},`)) this.placeMarks();
    // Every plot writes, then every plot measures, then any redraws. So the page is laid out once.
    const picture = await Promise.resolve().then(() => this.pictureOf(panel, parts, rendering));
    if (!picture) return;
    if (picture.name !== this.canvas.name) await this.change(picture);
    this.placeMarks();
    if (panel.pad) {
      this.pad ??= new Pad(this, panel.pad);
      this.pad.show(panel.pad);
    }
    if (moving && panel.motion)
      this.flights.start(panel.motion, picture.figure.layout.meta.size, this.canvas.scale);
  }

  /** @param {Picture} picture */
  async change(picture) {
    this.flights.stop();
    if (picture.name === this.spare.name) {
      this.canvas.dropHover();
      this.canvas.node.replaceWith(this.spare.node);
      [this.canvas, this.spare] = [this.spare, this.canvas];
    } else await this.canvas.draw(picture, getComputedStyle(this.node));
    const { box, scale } = this.canvas;
    const { scrollTo } = picture.figure.layout.meta ?? {};
    this.sheet.style.cssText = placed({ ...box, "font-size": 13 * scale });
    fill(this.stops, tabStops(picture.figure, scale));
    this.node.classList.toggle("cs-zoomed", Boolean(scrollTo));
    if (scrollTo) {
      this.node.tabIndex = 0;
      this.node.scrollTo(scrollTo[0] * scale - picture.width / 2, scrollTo[1] * scale - picture.height / 2);
    } else this.node.removeAttribute("tabindex");
  }

  /** @param {any} canvas */
  listen(canvas) {
    /** @type {(event: any) => number | string | null} */
    const target = ({ points: [point] }) => (point?.data.meta === "go" ? (point.customdata ?? null) : null);
    canvas.on("plotly_click", (/** @type {any} */ event) => {
      const where = target(event);
      if (where !== null) this.go(where);
    });
    canvas.on("plotly_hover", (/** @type {any} */ event) =>
      this.node.classList.toggle("cs-pointing", target(event) !== null),
    );
    canvas.on("plotly_unhover", () => this.node.classList.remove("cs-pointing"));
  }

  // The one place where data becomes pixels. Figures have fixed margins and linear axes with given ranges.
  geometry() {
    const { width, height, margin, xaxis, yaxis } = this.canvas.node.layout;
    const box = {
      left: margin.l,
      top: margin.t,
      width: width - margin.l - margin.r,
      height: height - margin.t - margin.b,
    };
    /** @type {(value: number, range: number[]) => number} */
    const share = (value, [low, high]) => (value - low) / (high - low);
    return {
      box,
      x: (/** @type {number} */ value) => share(value, xaxis.range) * box.width,
      y: (/** @type {number} */ value) => (1 - share(value, yaxis.range)) * box.height,
    };
  }

  placeMarks() {
    const marked = JSON.stringify([this.canvas.name, this.panel.marks, this.panel.handle]);
    if (marked === this.marked || !this.canvas.node.layout) return;
    this.marked = marked;
    const { box, x, y } = this.geometry();
    const { xaxis, yaxis } = this.canvas.node.layout;
    this.overlay.style.cssText = placed(box);
    const marks = (this.panel.marks ?? []).map((mark) => {
      const [left, right] = mark.x.map((value, end) => x(value ?? xaxis.range[end])).sort((a, b) => a - b);
      const [top, bottom] = mark.y.map((value, end) => y(value ?? yaxis.range[end])).sort((a, b) => a - b);
      const tag = `div.mark.${mark.kind.replaceAll(" ", ".")}`;
      if (mark.stems) return [tag, ["svg", ["path", { d: this.stems(left, right, top) }]]];
      const style = placed({ left, top, width: right - left, height: bottom - top });
      const hasGrip = this.handle && mark.kind.split(" ").includes("cut");
      return [tag, { style }, mark.body ?? "", hasGrip ? ["span.grip", "◂ ▸"] : ""];
    });
    fill(this.overlay, marks, this.parts);
  }

  /** @type {(left: number, right: number, level: number) => string} */
  stems(left, right, level) {
    const { x, y } = this.geometry();
    const points = this.canvas.node.data.find((/** @type {any} */ trace) => trace.meta === "stems");
    /** @type {(value: number, index: number) => string} */
    const stem = (value, index) =>
      x(value) > left && x(value) <= right ? `M${x(value)} ${y(points.y[index])}V${level}` : "";
    return points.x.map(stem).join("");
  }

  dispose() {
    this.flights.stop();
    this.pad?.dispose();
    this.canvas.dispose();
    this.spare.dispose();
  }
}
