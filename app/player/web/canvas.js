// An element that Plotly draws one figure in. It need not be in the page while it is drawn.
import { build } from "./elements.js";

const PLOT_CONFIG = {
  displayModeBar: false,
  displaylogo: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};
const SCALED_KEYS = new Set(["size", "minsize", "width", "l", "r", "t", "b", "ticklen", "standoff"]);
const ENLARGED_TYPE = 1.3;

/** @typedef {{name: string, figure: any, width: number, height: number, rendering: Rendering}} Picture */

/** Resolves the colours' names and multiplies every length.
 * @type {(figure: unknown, scale: number, colours: CSSStyleDeclaration) => any} */
function styled(figure, scale, colours) {
  const text = JSON.stringify(figure).replace(/"var\((--cs-[a-z]+)\)"/g, (_, name) =>
    JSON.stringify(colours.getPropertyValue(name).trim()),
  );
  return JSON.parse(text, function (key, value) {
    if (key === "marker" && Array.isArray(value.size)) value.size = value.size.map((/** @type {number} */ size) => size * scale);
    return SCALED_KEYS.has(key) && typeof value === "number" && this.type !== "bar" ? value * scale : value;
  });
}

export class Canvas {
  name = ""; // of the picture that it holds
  scale = 1;
  box = { width: 0, height: 0 };

  /**
   * @param {PlotlyLibrary} Plotly
   * @param {(node: any) => void} listen Called once, when Plotly has taken the element over.
   */
  constructor(Plotly, listen) {
    this.Plotly = Plotly;
    this.listen = listen;
    /** @type {any} Plotly adds its data, its layout and `on` to this element. */
    this.node = build(["div.canvas"]);
  }

  /** A drawing has a size of its own, and is scaled as a whole. Any other figure fills its box.
   * @type {(picture: Picture, colours: CSSStyleDeclaration) => Promise<void>} */
  async draw({ name, figure, width, height, rendering: { zoom, enlarged } }, colours) {
    const { size, scrollTo } = figure.layout.meta ?? {};
    this.name = name;
    this.scale = enlarged ? zoom * ENLARGED_TYPE : zoom;
    if (size) this.scale = scrollTo ? zoom : Math.min(width / size[0], height / size[1]);
    this.box = size ? { width: size[0] * this.scale, height: size[1] * this.scale } : { width, height };
    const { data, layout } = styled(figure, this.scale, colours);
    const first = !this.node.on;
    await this.Plotly.react(this.node, data, { ...layout, ...this.box }, PLOT_CONFIG);
    if (first) this.listen(this.node);
  }

  dropHover() {
    if (this.node.on) this.Plotly.Fx.unhover(this.node);
  }

  dispose() {
    this.Plotly.purge(this.node);
  }
}
