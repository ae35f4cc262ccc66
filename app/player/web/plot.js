// One Plotly figure and the light marks over it. Plotly redraws only when the figure changes.
import { build, place } from "./elements.js";
import { Flights } from "./motion.js";

const PLOT_CONFIG = {
  displayModeBar: false,
  displaylogo: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};
const SCALED_KEYS = new Set(["size", "minsize", "width", "l", "r", "t", "b", "ticklen", "standoff"]);
const ENLARGED_TYPE = 1.3;

/** Resolves the colours' names and multiplies every length.
 * @type {(figure: unknown, scale: number, colours: CSSStyleDeclaration) => any} */
function styled(figure, scale, colours) {
  const text = JSON.stringify(figure).replace(/"var\((--cs-[a-z]+)\)"/g, (_, name) =>
    JSON.stringify(colours.getPropertyValue(name).trim()),
  );
  return JSON.parse(text, function (key, value) {
    return SCALED_KEYS.has(key) && typeof value === "number" && this.type !== "bar" ? value * scale : value;
  });
}

export class Plot {
  drawn = "";
  marked = "";
  scale = 1;
  /** @type {Panel} */
  panel = {};
  /** @type {Parts} */
  parts = new Map();
  /** @type {{axis: "x" | "y", places: number[], steps?: (number | string)[]} | undefined} */
  handle;

  /**
   * @param {PlotlyLibrary} Plotly
   * @param {(target: number | string) => void} go
   */
  constructor(Plotly, go) {
    this.Plotly = Plotly;
    this.go = go;
    this.flights = new Flights();
    /** @type {HTMLElement} */
    this.node = build(["div.figure", ["div.sheet", ["div.canvas"], ["div.marks"]]]);
    this.sheet = /** @type {HTMLElement} */ (this.node.firstChild);
    /** @type {any} Plotly adds its data, its layout and `on` to this element. */
    this.canvas = this.sheet.children[0];
    this.overlay = /** @type {HTMLElement} */ (this.sheet.children[1]);
    this.sheet.append(this.flights.node);
    this.node.addEventListener("pointerdown", (event) => this.startDrag(event), true);
    this.node.addEventListener("pointermove", (event) => this.drag(event));
  }

  /** A mouse drags from anywhere. A finger has to take the grip, since elsewhere it scrolls the page.
   * @param {PointerEvent} event */
  startDrag(event) {
    const onGrip = /** @type {Element} */ (event.target).closest(".cs-grip");
    if (!this.handle || !this.canvas.layout || event.buttons !== 1) return;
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

  /** @type {(panel: Panel, parts: Parts, rendering: Rendering, moving: boolean) => Promise<void>} */
  async show(panel, parts, rendering, moving) {
    const { offsetWidth: width, offsetHeight: height } = this.node;
    const name = panel.figure?.part ?? "";
    const wanted = [name, width, height, ...Object.values(rendering)].join();
    const marked = JSON.stringify([wanted, panel.marks, panel.handle]);
    Object.assign(this, { panel, parts, handle: parts.get(panel.handle?.part ?? "") });
    this.node.dataset.handle = this.handle?.axis ?? "";
    if (wanted !== this.drawn && width > 20 && height > 20) {
      this.drawn = wanted;
      this.flights.stop();
      await this.redraw(parts.get(name), width, height, rendering);
    }
    if (marked !== this.marked) this.placeMarks();
    this.marked = marked;
    if (moving && panel.motion)
      this.flights.start(panel.motion, parts.get(name).layout.meta.size, this.scale);
  }

  /** A drawing has a size of its own, and is scaled as a whole. Any other figure fills its box.
   * @type {(figure: any, width: number, height: number, rendering: Rendering) => Promise<void>} */
  async redraw(figure, width, height, { zoom, enlarged }) {
    const { size, scrollTo } = figure.layout.meta ?? {};
    this.scale = enlarged ? zoom * ENLARGED_TYPE : zoom;
    if (size) this.scale = scrollTo ? zoom : Math.min(width / size[0], height / size[1]);
    const box = size ? { width: size[0] * this.scale, height: size[1] * this.scale } : { width, height };
    const { data, layout } = styled(figure, this.scale, getComputedStyle(this.node));
    place(this.sheet, box);
    this.node.classList.toggle("cs-zoomed", Boolean(scrollTo));
    if (scrollTo) this.node.tabIndex = 0;
    else this.node.removeAttribute("tabindex");
    this.overlay.style.fontSize = `${13 * this.scale}px`;
    const first = !this.canvas.on;
    await this.Plotly.react(this.canvas, data, { ...layout, ...box }, PLOT_CONFIG);
    if (scrollTo) this.node.scrollTo(scrollTo[0] * zoom - width / 2, scrollTo[1] * zoom - height / 2);
    if (first) this.listen();
  }

  listen() {
    /** @type {(event: any) => number | string | null} */
    const target = ({ points: [point] }) => (point?.data.meta === "go" ? (point.customdata ?? null) : null);
    this.canvas.on("plotly_click", (/** @type {any} */ event) => {
      const where = target(event);
      if (where !== null) this.go(where);
    });
    this.canvas.on("plotly_hover", (/** @type {any} */ event) =>
      this.node.classList.toggle("cs-pointing", target(event) !== null),
    );
    this.canvas.on("plotly_unhover", () => this.node.classList.remove("cs-pointing"));
  }

  // The one place where data becomes pixels. Figures have fixed margins and linear axes with given ranges.
  geometry() {
    const { width, height, margin, xaxis, yaxis } = this.canvas.layout;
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
    if (!this.canvas.layout) return;
    const { box, x, y } = this.geometry();
    const { xaxis, yaxis } = this.canvas.layout;
    place(this.overlay, box);
    const nodes = (this.panel.marks ?? []).map((mark) => {
      const [left, right] = mark.x.map((value, end) => x(value ?? xaxis.range[end])).sort((a, b) => a - b);
      const [top, bottom] = mark.y.map((value, end) => y(value ?? yaxis.range[end])).sort((a, b) => a - b);
      const tag = `div.mark.${mark.kind.replaceAll(" ", ".")}`;
      if (mark.stems) return build([tag, ["svg", ["path", { d: this.stems(left, right, top) }]]]);
      const node = build([tag, mark.body ?? ""], this.parts);
      if (this.handle && node.matches(".cs-cut")) node.append(build(["span.grip", "◂ ▸"]));
      place(node, { left, top, width: right - left, height: bottom - top });
      return node;
    });
    this.overlay.replaceChildren(...nodes);
  }

  /** @type {(left: number, right: number, level: number) => string} */
  stems(left, right, level) {
    const { x, y } = this.geometry();
    const points = this.canvas.data.find((/** @type {any} */ trace) => trace.meta === "stems");
    /** @type {(value: number, index: number) => string} */
    const stem = (value, index) =>
      x(value) > left && x(value) <= right ? `M${x(value)} ${y(points.y[index])}V${level}` : "";
    return points.x.map(stem).join("");
  }

  dispose() {
    this.flights.stop();
    this.Plotly.purge(this.canvas);
  }
}
