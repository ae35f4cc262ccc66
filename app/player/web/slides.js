// Every step of a recording as a slide, for printing. They exist only while the browser prints.

import { build, fill, shrinkToFit } from "./elements.js";
import { Panels } from "./panels.js";

/** @import { FrameBuffer } from "./buffer.js" */

/** A browser keeps only a few WebGL canvases at once, and a slide does not move.
 * @param {Parts} parts */
function withoutWebGl(parts) {
  /** @type {(trace: {type: string}) => unknown} */
  const plain = (trace) => (trace.type === "scattergl" ? { ...trace, type: "scatter" } : trace);
  return new Map(
    [...parts].map(([key, part]) => [key, part.data ? { ...part, data: part.data.map(plain) } : part]),
  );
}

/** A slide is wide even when the window is not. Returns what switches the narrow layouts on again. */
function switchOffNarrowLayouts() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const narrow = rules
    .filter((rule) => rule instanceof CSSMediaRule)
    .filter(({ media }) => media.mediaText.includes("max-width"))
    .map(({ media }) => ({ media, text: media.mediaText }));
  for (const { media } of narrow) media.mediaText = "not all";
  return () => {
    for (const { media, text } of narrow) media.mediaText = text;
  };
}

/**
 * @param {HTMLElement} host
 * @param {Frame} frame
 * @param {Parts} parts
 * @param {PlotlyLibrary} Plotly
 * @param {string[]} footer
 */
function addSlide(host, frame, parts, Plotly, footer) {
  const panels = new Panels(Plotly, { go: () => {}, enlarge: () => {} });
  const options = (frame.options ?? []).map(([name]) => name).join(" ");
  const slide = build(["div.player.offline.slide", { "data-theme": "light", "data-options": options }]);
  const sentence = build(["p.sentence"]);
  slide.append(sentence, panels.node, build(["footer", ...footer.map((text) => ["span", text])]));
  host.append(slide);
  panels.arrange(parts.get(frame.columns.part), frame.large);
  fill(sentence, [frame.sentence], parts);
  shrinkToFit([sentence, ...panels.write(frame, parts)].filter((box) => !box.querySelector(".cs-scrolls")));
  panels.draw(frame, parts, { theme: "light", zoom: 1, enlarged: panels.large }, false);
  return panels;
}

/**
 * @param {FrameBuffer} buffer
 * @param {PlotlyLibrary} Plotly
 * @param {string} title
 * @returns {() => void} Removes them.
 */
export function makeSlides(buffer, Plotly, title) {
  const restoreLayouts = switchOffNarrowLayouts();
  const host = document.body.appendChild(build(["div.slides"]));
  const parts = withoutWebGl(buffer.parts);
  const widest = buffer.views.reduce((best, view) => (view.screen.width > best.screen.width ? view : best));
  const made = [...widest.frames].map(([step, frame]) =>
    addSlide(host, frame, parts, Plotly, [title, `${step + 1} of ${widest.frames.size}`]),
  );
  return () => {
    for (const panels of made) panels.dispose();
    host.remove();
    restoreLayouts();
  };
}
