// A panel's menu: copy it, or save it as a picture.
import { build } from "./elements.js";
import { pngOf, svgOf } from "./picture.js";

const KEEP_MS = 60_000; // for the browser to read a saved file
const MESSAGE_MS = 2500;

/** @type {(file: Blob, name: string) => void} */
function download(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

export class PictureMenu {
  /**
   * @param {HTMLElement} panel
   * @param {() => string} latex Empty if the panel has no sums.
   */
  constructor(panel, latex) {
    this.panel = panel;
    const name = () =>
      (panel.querySelector("h2")?.textContent ?? "").replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase();
    const text = () => new Blob([latex()], { type: "text/plain" });
    /** @type {Record<string, () => Promise<unknown>>} */
    this.acts = {
      "Copy picture": () => this.copy("image/png", pngOf(panel), `${name()}.png`),
      "Save as PNG": async () => download(await pngOf(panel), `${name()}.png`),
      "Save as SVG": async () => download(await svgOf(panel), `${name()}.svg`),
      "Copy as LaTeX": () => this.copy("text/plain", Promise.resolve(text()), `${name()}.tex`),
    };
    const buttons = Object.keys(this.acts).map((label) => ["button", { type: "button" }, label]);
    const summary = [
      "summary.quiet",
      { title: "Copy or save this panel", "aria-label": "Copy or save this panel" },
      "⤓",
    ];
    /** @type {HTMLDetailsElement} */
    this.node = build(["details.menu", summary, ["div", ...buttons]]);
    /** @type {HTMLElement} */
    this.status = build(["span.status.live", { role: "status" }]);
    const items = [...this.node.querySelectorAll("button")];
    this.node.ontoggle = () => (items[items.length - 1].hidden = !latex());
    this.node.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget instanceof Node && !this.node.contains(relatedTarget)) this.node.open = false;
    });
    for (const item of items) {
      item.onclick = () => {
        this.node.open = false;
        this.acts[item.textContent]();
      };
    }
  }

  /** A page on plain http has no clipboard, so there it is saved instead.
   * @type {(type: string, content: Promise<Blob>, name: string) => Promise<void>} */
  async copy(type, content, name) {
    try {
      await navigator.clipboard.write([new ClipboardItem({ [type]: content })]);
      this.status.textContent = "Copied";
    } catch {
      download(await content, name);
      this.status.textContent = "The browser would not copy it, so it was saved";
    }
    setTimeout(() => (this.status.textContent = ""), MESSAGE_MS);
  }
}
