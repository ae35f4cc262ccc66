// One Plotly figure and the light marks over it. Plotly redraws only when the figure changes.

import { build, fill } from "./elements.js";

const PLOT_CONFIG = {
  displayModeBar: false,
  displaylogo: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};
const SCALED_KEYS = new Set(["size", "minsize", "width", "l", "r", "t", "b", "ticklen", "standoff"]);
const LEAST_TREE_SCALE = 0.8;
const MOST_TREE_SCALE = 1.6;
const OVERVIEW_HEIGHT = 36;

// Resolves the colours' names and multiplies every length.
function styled(figure, scale, colours) {
  const text = JSON.stringify(figure).replace(/"var\((--cs-[a-z]+)\)"/g, (_, name) =>
    JSON.stringify(colours.getPropertyValue(name).trim()),
  );
  return JSON.parse(text, function (key, value) {
    return SCALED_KEYS.has(key) && typeof value === "number" && this.type !== "bar" ? value * scale : value;
  });
}

// A drawing in pixels is shown whole if it is legible so, and otherwise from over its focus.
// Where that hides nodes, the overview takes a strip above it.
function aim(camera, width, height, { zoom, enlarged }) {
  const { extent, drawn, family } = camera;
  const whole = Math.min(width / (extent[1] - extent[0]), height / (extent[3] - extent[2]));
  // On a large screen the tree keeps up with the other panels' type, unless it was enlarged to be seen whole.
  const least = LEAST_TREE_SCALE * (enlarged ? Math.min(zoom, 1.1) : zoom);
  if (whole >= least) return viewOf(camera, width, height, Math.min(whole, MOST_TREE_SCALE * zoom));
  const strip = OVERVIEW_HEIGHT * zoom * (enlarged ? 2 : 1);
  const scale = Math.max(Math.min((height - strip) / family, zoom * (enlarged ? 0.88 : 1)), least);
  const view = viewOf(camera, width, height, scale);
  const { x, y } = view;
  const hidesNodes = drawn[0] < x[0] || drawn[1] > x[1] || drawn[2] < y[1] || drawn[3] > y[0];
  return hidesNodes ? { ...viewOf(camera, width, height - strip, scale), strip } : view;
}

function viewOf({ extent, focus }, width, height, scale) {
  const around = (low, high, centre, room) => {
    const middle =
      high - low <= room ? (low + high) / 2 : Math.min(Math.max(centre, low + room / 2), high - room / 2);
    return [middle - room / 2, middle + room / 2];
  };
  const x = around(extent[0], extent[1], focus[0], width / scale);
  const y = around(extent[2], extent[3], focus[1], height / scale).reverse();
  return { scale, x, y };
}

// A node out of view slides in as far as the edge, but never off its rail, where it could cover another.
function slideIn(mark, x, width) {
  const [home, furthest] = mark.x.map(x);
  const half = (x(mark.width) - x(0)) / 2;
  const centre = Math.min(Math.max(home, half), width - half);
  const needed = Math.abs(centre - home) > 4 && (centre - home) * (centre - furthest) <= 0;
  return needed ? { left: centre - half, width: 2 * half } : null;
}

function place(node, sides) {
  for (const [side, pixels] of Object.entries(sides)) node.style[side] = `${pixels}px`;
}

export class Plot {
  drawn = null;
  marks = [];

  constructor(Plotly, go) {
    this.Plotly = Plotly;
    this.go = go;
    this.node = build(["div.figure", ["div.canvas"], ["div.marks"], ["div.inset"]]);
    [this.canvas, this.overlay, this.inset] = this.node.children;
    this.node.addEventListener("pointerdown", (event) => this.drag(event), true);
    this.node.addEventListener("pointermove", (event) => this.drag(event));
  }

  // While the pointer is down on a figure with a handle, go to the step whose place is nearest.
  drag(event) {
    if (!this.handle || event.buttons !== 1 || !this.canvas.layout) return;
    if (event.type === "pointerdown") this.node.setPointerCapture(event.pointerId);
    if (!this.node.hasPointerCapture(event.pointerId)) return;
    const { axis, places } = this.handle;
    const pixel = this.geometry()[axis];
    const at = event[`client${axis.toUpperCase()}`] - this.overlay.getBoundingClientRect()[axis];
    const gaps = places.map((value) => Math.abs(pixel(value) - at));
    this.go(gaps.indexOf(Math.min(...gaps)));
  }

  async show(panel, parts, look) {
    const { clientWidth: width, clientHeight: height } = this.node;
    const wanted = [panel.figure.part, width, height, look.theme, look.zoom, look.enlarged].join();
    const marked = JSON.stringify([wanted, panel.marks]);
    this.marks = panel.marks ?? [];
    this.parts = parts;
    this.handle = parts.get(panel.handle?.part);
    this.node.dataset.handle = this.handle?.axis ?? "";
    fill(this.inset, panel.inset, parts);
    if (wanted !== this.drawn && width > 20 && height > 20) {
      this.drawn = wanted;
      await this.redraw(parts.get(panel.figure.part), width, height, look);
    }
    if (marked !== this.marked) this.placeMarks();
    this.marked = marked;
  }

  async redraw(figure, width, height, look) {
    const camera = figure.layout.meta?.camera;
    const view = camera ? aim(camera, width, height, look) : { scale: look.zoom * (look.enlarged ? 1.3 : 1) };
    const { data, layout } = styled(figure, view.scale, getComputedStyle(this.node));
    Object.assign(layout, { width, height });
    if (camera) {
      [layout.xaxis.range, layout.yaxis.range] = [view.x, view.y];
      layout.dragmode = view.strip ? "pan" : false;
      layout.margin.t = view.strip ?? 0;
      place(this.inset, { height: layout.margin.t });
    }
    this.node.classList.toggle("cs-cropped", Boolean(view.strip));
    this.overlay.style.fontSize = `${13 * view.scale}px`;
    const first = !this.canvas.on;
    await this.Plotly.react(this.canvas, data, layout, PLOT_CONFIG);
    if (first) this.listen();
  }

  listen() {
    const leads = (event) => event.points[0]?.data.meta === "go";
    this.canvas.on("plotly_relayout", () => this.placeMarks());
    this.canvas.on("plotly_click", (event) => leads(event) && this.go(event.points[0].customdata));
    this.canvas.on("plotly_hover", (event) => this.node.classList.toggle("cs-pointing", leads(event)));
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
    const share = (value, [low, high]) => (value - low) / (high - low);
    return {
      box,
      x: (value) => share(value, xaxis.range) * box.width,
      y: (value) => (1 - share(value, yaxis.range)) * box.height,
    };
  }

  placeMarks() {
    if (!this.canvas.layout) return;
    const { box, x, y } = this.geometry();
    const { xaxis, yaxis } = this.canvas.layout;
    place(this.overlay, box);
    const nodes = this.marks.map((mark) => {
      const [left, right] = mark.x.map((value, end) => x(value ?? xaxis.range[end])).sort((a, b) => a - b);
      const [top, bottom] = mark.y.map((value, end) => y(value ?? yaxis.range[end])).sort((a, b) => a - b);
      const tag = `div.mark.${mark.kind.replaceAll(" ", ".")}`;
      if (mark.stems) return build([tag, ["svg", ["path", { d: this.stems(x, y, left, right, top) }]]]);
      const node = build([tag, mark.body ?? ""], this.parts);
      place(node, { left, top, width: right - left, height: bottom - top });
      if (mark.width) {
        const slid = slideIn(mark, x, box.width);
        node.hidden = !slid;
        place(node, slid ?? {});
      }
      return node;
    });
    this.overlay.replaceChildren(...nodes);
    const [[x0, x1], [y1, y0]] = [xaxis.range, yaxis.range];
    const view = Object.entries({ x: x0, y: y0, width: Math.abs(x1 - x0), height: Math.abs(y1 - y0) });
    for (const [name, value] of view) this.inset.querySelector(".cs-view")?.setAttribute(name, value);
  }

  stems(x, y, left, right, level) {
    const points = this.canvas.data.find((trace) => trace.meta === "stems");
    const stem = (value, index) =>
      x(value) > left && x(value) <= right ? `M${x(value)} ${y(points.y[index])}V${level}` : "";
    return points.x.map(stem).join("");
  }

  dispose() {
    this.Plotly.purge(this.canvas);
  }
}
