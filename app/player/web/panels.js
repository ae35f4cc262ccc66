// The panels: their places, and filling them from a frame.
import { build, fill } from "./elements.js";
import { latexOf } from "./latex.js";
import { followDivider, followPointing } from "./lists.js";
import { PictureMenu } from "./menu.js";
import { Plot } from "./plot.js";

/** @typedef {{go: (target: number | string) => void, enlarge: (name: string) => void}} PanelActions */

const FRAME_HEIGHT = 30; // of a panel's header and borders, in pixels
const GAP = 0.55; // between panels, in em

class PanelView {
  /**
   * @param {string} name
   * @param {PlotlyLibrary} Plotly
   * @param {PanelActions} actions
   */
  constructor(name, Plotly, actions) {
    this.name = name;
    this.label = "";
    this.plots = ["main", "below", "beside"].map((area) => {
      const plot = new Plot(Plotly, actions.go);
      plot.node.style.gridArea = area;
      return plot;
    });
    const header = [
      "header",
      ["h2"],
      ["div.aside"],
      ["div.switches"],
      ["button.quiet", { type: "button" }, "⤢"],
    ];
    /** @type {HTMLElement} */
    this.node = build([
      "section.panel",
      { "data-panel": name },
      header,
      ["div.body", { tabindex: 0 }],
      ["div.figures"],
    ]);
    const [top, body, figures] = /** @type {HTMLElement[]} */ ([...this.node.children]);
    const [title, aside, tools, enlarge] = /** @type {HTMLElement[]} */ ([...top.children]);
    this.areas = { title, aside, tools, enlarge, body, figures };
    figures.append(...this.plots.map((plot) => plot.node));
    followDivider(body, actions.go);
    this.latex = () => "";
    this.menu = new PictureMenu(this.node, () => this.latex());
    enlarge.before(this.menu.status, this.menu.node);
    enlarge.onclick = () => actions.enlarge(name);
  }

  /** @param {Slot} slot */
  takeSlot({ label, height }) {
    this.label = this.node.ariaLabel = label;
    this.areas.enlarge.title = this.areas.enlarge.ariaLabel = `Enlarge: ${label}`;
    this.node.style.flex = height ? `1 0 ${height}em` : "1000 1 0";
    this.node.classList.toggle("cs-fixed", Boolean(height));
  }

  /** Returns whether the body changed.
   * @type {(panel: Panel, parts: Parts) => boolean} */
  write(panel, parts) {
    const { title, aside, tools, body, figures } = this.areas;
    fill(title, [panel.title ?? this.label]);
    fill(aside, [panel.aside ?? ""], parts);
    fill(tools, [panel.tools ?? ""], parts);
    this.latex = () => latexOf(panel.body ?? "", parts);
    this.node.style.minHeight = panel.height ? `${panel.height + FRAME_HEIGHT}px` : "";
    body.hidden = !panel.body;
    body.classList.toggle("cs-over-figure", Boolean(panel.figure));
    figures.hidden = !panel.figure;
    figures.classList.toggle("cs-with-below", Boolean(panel.below));
    figures.classList.toggle("cs-with-beside", Boolean(panel.beside));
    [panel, panel.below, panel.beside].forEach((each, index) => {
      this.plots[index].node.hidden = !each?.figure;
    });
    return fill(body, [panel.body ?? ""], parts);
  }

  /** Each figure of the panel, with the plot that shows it.
   * @type {(panel: Panel) => [Plot, Panel][]} */
  figures(panel) {
    return [panel, panel.below, panel.beside].flatMap((each, index) =>
      each?.figure ? [/** @type {[Plot, Panel]} */ ([this.plots[index], each])] : [],
    );
  }
}

export class Panels {
  enlarged = "";
  large = false;
  arrangement = "";
  /** @type {Map<string, PanelView>} A panel that is out of use is kept, with its figure. */
  known = new Map();
  /** @type {PanelView[]} */
  views = [];

  /**
   * @param {PlotlyLibrary} Plotly
   * @param {PanelActions} actions
   */
  constructor(Plotly, actions) {
    this.Plotly = Plotly;
    this.actions = actions;
    /** @type {HTMLElement} */
    this.node = build(["div.panels"]);
    followPointing(this.node);
  }

  /** Returns whether anything moved.
   * @param {Column[]} columns */
  arrange(columns, large = false) {
    this.large = large;
    const arrangement = JSON.stringify([columns, this.enlarged, large]);
    if (arrangement === this.arrangement) return false;
    this.arrangement = arrangement;
    const hadFocus = this.node.contains(document.activeElement);
    this.views = [];
    const nodes = columns.map(({ width, slots }) => {
      const column = build([width || this.enlarged === slots[0].name ? "div.column" : "div.column.strip", { style: `flex-grow:${100 * width || 1}` }]);
      for (const slot of slots) {
        const view = this.known.get(slot.name) ?? new PanelView(slot.name, this.Plotly, this.actions);
        this.known.set(slot.name, view);
        view.takeSlot(slot);
        this.views.push(view);
        column.append(view.node);
      }
      return column;
    });
    for (const { node, name, areas } of this.views) {
      node.hidden = this.isEnlarged && name !== this.enlarged;
      node.classList.toggle("cs-enlarged", large || name === this.enlarged);
      areas.enlarge.ariaPressed = `${name === this.enlarged}`;
    }
    for (const column of nodes) column.hidden = !column.querySelector(".cs-panel:not([hidden])");
    const strip = this.isEnlarged ? null : columns.find(({ width }) => !width)?.slots[0].height;
    this.node.style.setProperty("--cs-strip", strip ? `${strip + GAP}em` : "0px");
    // For the styles. Asking with :has() would make every change in a panel restyle the whole player.
    this.node.dataset.panels = this.views.map((view) => view.name).join(" ");
    this.node.replaceChildren(...nodes);
    if (hadFocus) this.node.parentElement?.focus({ preventScroll: true });
    return true;
  }

  get isEnlarged() {
    return this.views.some((view) => view.name === this.enlarged);
  }

  get visible() {
    return this.views.filter((view) => !view.node.hidden);
  }

  get bodies() {
    return this.visible.map((view) => view.areas.body);
  }

  /** Returns the bodies that have new content.
   * @type {(frame: Frame, parts: Parts) => HTMLElement[]} */
  write(frame, parts) {
    return this.visible
      .filter((view) => view.write(frame.panels[view.name] ?? {}, parts))
      .map((view) => view.areas.body);
  }

  /** @param {Frame} frame */
  figures(frame) {
    return this.visible.flatMap((view) => view.figures(frame.panels[view.name] ?? {}));
  }

  /** @type {(frame: Frame, parts: Parts, rendering: Rendering, moving: boolean) => Promise<unknown>} */
  draw(frame, parts, rendering, moving) {
    return Promise.all(
      this.figures(frame).map(([plot, panel]) => plot.show(panel, parts, rendering, moving)),
    );
  }

  /** @type {(frame: Frame, parts: Parts, rendering: Rendering) => void} */
  prepare(frame, parts, rendering) {
    for (const [plot, panel] of this.figures(frame)) plot.prepare(panel, parts, rendering);
  }

  dispose() {
    for (const view of this.known.values()) for (const plot of view.plots) plot.dispose();
  }
}
