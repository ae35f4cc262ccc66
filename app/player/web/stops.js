// A drawing's nodes for the keyboard: an unseen button on each point that a click leads from.
import { placed } from "./elements.js";

const MOST_STOPS = 63; // the Tab key must still be able to get past a large tree

/** @type {(figure: any, scale: number) => Child[]} */
export function tabStops({ data, layout }, scale) {
  const points = layout.meta?.size && data.find((/** @type {any} */ trace) => trace.meta === "go");
  if (!points?.hovertext) return [];
  // Plotly's texts are HTML. A parsed document runs nothing, and only its text is taken.
  const html = points.hovertext.slice(0, MOST_STOPS).map((/** @type {string} */ text) => `<p>${text}`);
  const parsed = new DOMParser().parseFromString(html.join("").replaceAll("<br>", " "), "text/html");
  return [...parsed.body.children].flatMap(({ textContent }, at) => {
    const [go, left, top] = [points.customdata[at], points.x[at] * scale, points.y[at] * scale];
    const button = { type: "button", "data-go": `${go}`, "aria-label": textContent, style: placed({ left, top }) };
    return go === null ? [] : [["button", button]];
  });
}
