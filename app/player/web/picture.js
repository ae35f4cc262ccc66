// A panel as it stands on screen, traced into plain SVG shapes and text, which slide programs can read.
import { build } from "./elements.js";

const PNG_WIDTH = 1920; // at least
const PAINTS = `fill fill-opacity fill-rule stroke stroke-opacity stroke-width stroke-dasharray stroke-linecap
  opacity font-family font-size font-weight text-anchor`.split(/\s+/);
const LEFT_OUT =
  ".cs-switches, .cs-quiet, .cs-menu, .cs-live, .cs-invitation, .cs-next-steps, .cs-disclosure, .cs-grip, .cs-unseen, .hoverlayer, .draglayer, canvas, select";

const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** Any CSS colour as the attributes that every program knows.
 * @type {(name: string, colour: string) => Record<string, string | number>} */
function paint(name, colour) {
  if (!probe) return { [name]: colour };
  probe.clearRect(0, 0, 1, 1);
  probe.fillStyle = colour;
  probe.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = probe.getImageData(0, 0, 1, 1).data;
  return { [name]: `rgb(${red},${green},${blue})`, [`${name}-opacity`]: (alpha / 255).toFixed(2) };
}

class Tracing {
  /** @param {HTMLElement} panel */
  constructor(panel) {
    this.origin = panel.getBoundingClientRect();
    const { width, height } = this.origin;
    /** @type {SVGSVGElement} */
    this.svg = build(["svg", { width, height, viewBox: `0 0 ${width} ${height}` }]);
    const page = getComputedStyle(panel).getPropertyValue("--cs-page");
    this.add(["rect", { width, height, ...paint("fill", page) }]);
    for (const child of panel.children) this.element(child, this.origin);
  }

  /** @param {any[]} shape */
  add(shape) {
    this.svg.append(build(shape, "http://www.w3.org/2000/svg"));
  }

  /** @type {(node: Element, within: DOMRect) => void} */
  element(node, within) {
    const style = getComputedStyle(node);
    if (style.display === "none" || style.visibility === "hidden" || node.matches(LEFT_OUT)) return;
    const box = node.getBoundingClientRect();
    const room = node.matches(".cs-legend") ? this.origin : within;
    if (box.top > room.bottom || box.bottom < room.top) return;
    if (node instanceof SVGSVGElement) return this.copy(node, box);
    this.box(box, style);
    if (node.matches(".cs-mark")) this.before(node, box);
    if (node.localName === "mfrac" || node.localName === "msqrt") this.rule(node, box, style);
    for (const child of node.childNodes) {
      if (child instanceof Text) this.text(child, style);
      else if (child instanceof Element) this.element(child, style.overflowY === "visible" ? room : box);
    }
  }

  /** A background, and the borders round it or else the one above it.
   * @type {(box: DOMRect, style: CSSStyleDeclaration) => void} */
  box({ x, y, width, height }, style) {
    const radius = style.borderTopLeftRadius.endsWith("%")
      ? width
      : Number.parseFloat(style.borderTopLeftRadius);
    const place = {
      x: x - this.origin.x,
      y: y - this.origin.y,
      width,
      height,
      rx: Math.min(radius || 0, height / 2),
    };
    if (style.backgroundColor !== "rgba(0, 0, 0, 0)")
      this.add(["rect", { ...place, ...paint("fill", style.backgroundColor) }]);
    const line = Number.parseFloat(style.borderTopWidth);
    if (!line) return;
    const dashes = style.borderTopStyle === "dashed" ? "5 4" : "none";
    const stroke = {
      fill: "none",
      ...paint("stroke", style.borderTopColor),
      "stroke-width": line,
      "stroke-dasharray": dashes,
    };
    if (Math.min(width, height) > 3 && Number.parseFloat(style.borderBottomWidth))
      this.add(["rect", { ...place, ...stroke }]);
    else
      this.add([
        "path",
        {
          d: `M${place.x + line / 2} ${place.y + line / 2}${width > 3 ? `h${width}` : `v${height}`}`,
          ...stroke,
        },
      ]);
  }

  /** A mark's line, dot or ring is its `::before`.
   * @type {(mark: Element, box: DOMRect) => void} */
  before(mark, box) {
    const style = getComputedStyle(mark, "::before");
    const reach = -Number.parseFloat(style.left);
    if (style.content === "none") return;
    this.box(new DOMRect(box.x - reach, box.y - reach, box.width + 2 * reach, box.height + 2 * reach), style);
  }

  /** The bar of a fraction, or the sign of a root.
   * @type {(node: Element, box: DOMRect, style: CSSStyleDeclaration) => void} */
  rule(node, box, style) {
    const [first, second] = [...node.children].map((child) => child.getBoundingClientRect());
    const [left, top] = [box.x - this.origin.x, box.y - this.origin.y];
    const sign = first.x - box.x;
    const d =
      node.localName === "mfrac"
        ? `M${left + 1} ${(first.bottom + second.top) / 2 - this.origin.y}h${box.width - 2}`
        : `M${left} ${top + 0.6 * box.height}l${sign / 2} ${0.4 * box.height}l${sign / 2} ${-box.height}h${box.width - sign}`;
    this.add(["path", { d, fill: "none", ...paint("stroke", style.color) }]);
  }

  /** Each line of the text, where the browser has set it.
   * @type {(node: Text, style: CSSStyleDeclaration) => void} */
  text(node, style) {
    /** @type {{box: DOMRect, words: string}[]} */
    const lines = [];
    const range = document.createRange();
    for (const word of node.data.matchAll(/\s*\S+/g)) {
      range.setStart(node, word.index + word[0].length - word[0].trimStart().length);
      range.setEnd(node, word.index + word[0].length);
      const [box, last] = [range.getBoundingClientRect(), lines.at(-1)];
      if (last && Math.abs(last.box.y - box.y) < 2) last.words += word[0];
      else lines.push({ box, words: word[0].trimStart() });
    }
    const size = Number.parseFloat(style.fontSize);
    const font = { "font-family": style.fontFamily, "font-size": size, "font-weight": style.fontWeight };
    for (const { box, words } of lines) {
      // A bracket round a fraction is stretched to its height.
      const stretch = node.parentElement?.localName === "mo" ? Math.max(box.height / size, 1) : 1;
      const [x, y] = [box.x - this.origin.x, box.y + box.height / 2 - this.origin.y];
      const drop = node.parentElement?.localName === "mo" ? 0.27 : 0.35;
      const place = { y: drop * size, transform: `translate(${x} ${y}) scale(1 ${stretch})` };
      this.add(["text", { ...place, ...font, ...paint("fill", style.color) }, words]);
    }
  }

  /** A figure is SVG already, but its paints may come from style sheets.
   * @type {(node: SVGSVGElement, box: DOMRect) => void} */
  copy(node, box) {
    const copy = /** @type {SVGSVGElement} */ (node.cloneNode(true));
    const copies = [...copy.querySelectorAll("*")];
    for (const [index, original] of [...node.querySelectorAll("*")].entries()) {
      const style = getComputedStyle(original);
      if (original.matches(LEFT_OUT) || style.display === "none") copies[index].remove();
      copies[index].removeAttribute("style");
      if (original.matches(".cs-spark path")) copies[index].setAttribute("vector-effect", style.vectorEffect);
      const isShape = original.matches("path, rect, circle, line, text");
      for (const name of PAINTS) {
        if (isShape || original.hasAttribute(name))
          copies[index].setAttribute(name, style.getPropertyValue(name));
      }
    }
    copy.removeAttribute("style");
    const place = {
      x: box.x - this.origin.x,
      y: box.y - this.origin.y,
      width: box.width,
      height: box.height,
    };
    for (const [name, value] of Object.entries({ ...place, overflow: "visible" }))
      copy.setAttribute(name, `${value}`);
    this.svg.append(copy);
  }
}

/** @param {HTMLElement} panel */
export function svgOf(panel) {
  panel.classList.add("cs-picturing"); // shows a legend that the screen has in another panel
  const { svg } = new Tracing(panel);
  panel.classList.remove("cs-picturing");
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

/** @type {(panel: HTMLElement) => Promise<Blob>} */
export async function pngOf(panel) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svgOf(panel)) });
  await image.decode();
  const scale = Math.max(PNG_WIDTH / image.width, 2);
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
