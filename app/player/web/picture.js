// A panel as a picture. The browser paints a copy of it with the page's own styles, so any panel looks as it does on screen.
import { build } from "./elements.js";

const PNG_WIDTH = 1920; // at least, unless the picture would pass what a canvas can hold
const LONGEST_SIDE = 16_000;
const MOST_PIXELS = 60e6;
const WHOLE_WAIT_MS = 15_000;
const XHTML = "http://www.w3.org/1999/xhtml";
const NOT_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** The charts are kept apart from the page, since they are SVG already and can stay so in any program.
 * @typedef {{width: number, height: number, under: Element[], page: Element, over: Element[]}} Layers */

/** A copy of the panel, made as large as all that it scrolls. It stands beside the panel, to get its styles.
 * @param {HTMLElement} panel */
function openedCopy(panel) {
  const copy = /** @type {HTMLElement} */ (panel.cloneNode(true));
  const painted = panel.querySelectorAll("canvas");
  copy.querySelectorAll("canvas").forEach((blank, at) => {
    const image = build(["img", { src: painted[at].toDataURL() }]);
    for (const { name, value } of blank.attributes) image.setAttribute(name, value);
    blank.replaceWith(image);
  });
  let { width, height } = panel.getBoundingClientRect();
  const resize = () => Object.assign(copy.style, { width: `${width}px`, height: `${height}px` });
  copy.classList.add("cs-picturing");
  resize();
  panel.after(copy);
  for (const legend of copy.querySelectorAll(".cs-legend")) {
    height += copy.appendChild(legend).getBoundingClientRect().height;
    resize();
  }
  for (const box of copy.querySelectorAll("div")) {
    if (!/auto|scroll/.test(getComputedStyle(box).overflow)) continue;
    box.style.overflow = "hidden"; // so that no scrollbar is painted
    width += box.scrollWidth - box.clientWidth;
    resize();
    height += box.scrollHeight - box.clientHeight;
    resize();
  }
  return copy;
}

/** The rules that hold on this screen. A picture has another width, so it cannot be left to choose them.
 * @type {(rules: CSSRuleList) => CSSStyleRule[]} */
function rulesInForce(rules) {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSStyleRule) return [rule];
    const isMedia = rule instanceof CSSMediaRule && matchMedia(rule.conditionText).matches;
    const isSupported = rule instanceof CSSSupportsRule && CSS.supports(rule.conditionText);
    return isMedia || isSupported ? rulesInForce(rule.cssRules) : [];
  });
}

/** The page's styles, without the thousands of rules that are for other elements.
 * @param {HTMLElement} copy */
function stylesFor(copy) {
  const sheets = [...document.styleSheets].filter(({ href }) => !href || href.startsWith(location.origin));
  return sheets
    .flatMap((sheet) => rulesInForce(sheet.cssRules))
    .filter(({ selectorText }) => {
      const selector = selectorText.replace(/::(before|after)/g, ":is(*)");
      return copy.closest(selector) ?? copy.querySelector(selector);
    })
    .map((rule) => rule.cssText)
    .join("\n");
}

/** The copy inside empty shells of its ancestors, which selectors and inherited styles need.
 * @type {(copy: HTMLElement, ancestor: HTMLElement | null) => Element} */
function inShells(copy, ancestor) {
  if (!ancestor) return copy;
  const shell = /** @type {HTMLElement} */ (ancestor.cloneNode());
  shell.style.setProperty("display", "contents", "important");
  shell.append(copy);
  return inShells(shell, ancestor.parentElement);
}

/** @type {(panel: HTMLElement) => Layers} */
function layersOf(panel) {
  const copy = openedCopy(panel);
  const { x, y, width, height } = copy.getBoundingClientRect();
  const paper = getComputedStyle(panel).getPropertyValue("--cs-page");
  const [under, over] = [[build(["svg", ["rect", { width, height, fill: paper }]])], /** @type {Element[]} */ ([])];
  for (const extra of copy.querySelectorAll(".hoverlayer, .draglayer, .cs-figure[hidden]")) extra.remove();
  // Plotly keeps its lines as thin as on screen, however large the picture.
  for (const line of copy.querySelectorAll(".main-svg path"))
    /** @type {SVGElement} */ (line).style.removeProperty("vector-effect");
  for (const chart of copy.querySelectorAll(".main-svg")) {
    const box = chart.getBoundingClientRect();
    chart.setAttribute("x", `${box.x - x}`);
    chart.setAttribute("y", `${box.y - y}`);
    if (box.width) (chart.previousElementSibling ? over : under).push(chart);
  }
  for (const chart of [...under, ...over]) chart.remove();
  const style = ["style", stylesFor(copy)];
  const page = build(["svg", ["foreignObject", { width, height, requiredExtensions: XHTML }, style]]).firstChild;
  page.append(inShells(copy, panel.parentElement));
  return { width, height, under, page, over };
}

/** @type {(size: {width: number, height: number}, shapes: Element[]) => string} */
function svgText({ width, height }, shapes) {
  const svg = build(["svg", { width, height, viewBox: `0 0 ${width} ${height}` }]);
  svg.append(...shapes);
  return new XMLSerializer().serializeToString(svg).replace(NOT_IN_XML, "\ufffd");
}

/** @type {(size: {width: number, height: number}, shapes: Element[]) => Promise<HTMLCanvasElement>} */
async function painted({ width, height }, shapes) {
  const image = new Image();
  // From any other kind of address, some browsers refuse to give the pixels back.
  image.src = `data:image/svg+xml,${encodeURIComponent(svgText({ width, height }, shapes))}`;
  await image.decode();
  const most = Math.min(LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / width / height));
  const scale = Math.min(Math.max(PNG_WIDTH / width, 2), most);
  const canvas = build(["canvas", { width: Math.ceil(width * scale), height: Math.ceil(height * scale) }]);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** A panel that leaves things out has a `data-whole` switch to show them, which is on while it is copied.
 * @type {(panel: HTMLElement) => Promise<Layers>} */
async function wholeLayers(panel) {
  /** @type {(pressed: boolean) => HTMLElement | null} */
  const whole = (pressed) => panel.querySelector(`[data-whole][aria-pressed=${pressed}]`);
  if (!whole(false)?.offsetParent) return layersOf(panel);
  whole(false)?.click();
  const deadline = performance.now() + WHOLE_WAIT_MS;
  const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
  while (whole(false) && performance.now() < deadline) await pause();
  await pause(); // its chart is drawn just after its switch
  const layers = layersOf(panel);
  (whole(true) ?? whole(false))?.click();
  return layers;
}

/** Slide programs cannot lay out a page, so for them the file also holds that layer as an image.
 * @param {HTMLElement} panel */
export async function svgOf(panel) {
  const { under, page, over, ...size } = await wholeLayers(panel);
  const either = build(["svg", ["switch", ["image", size]]]).firstChild;
  const pixels = (await painted(size, [page])).toDataURL();
  either.firstChild.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", pixels);
  either.prepend(page);
  return new Blob([svgText(size, [...under, either, ...over])], { type: "image/svg+xml" });
}

/** @type {(panel: HTMLElement) => Promise<Blob>} */
export async function pngOf(panel) {
  const { under, page, over, ...size } = await wholeLayers(panel);
  const canvas = await painted(size, [...under, page, ...over]);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject())));
}
