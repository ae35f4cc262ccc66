// The panels of a story: their places, and filling them from a frame.

import { build, fill } from "./elements.js";
import { Plot } from "./plot.js";

class PanelView {
  constructor(slot, Plotly, actions) {
    this.slot = slot;
    this.plot = new Plot(Plotly, actions.go);
    const button = (glyph, label) => [
      "button.quiet",
      { type: "button", title: label, "aria-label": label },
      glyph,
    ];
    const header = [
      "header",
      ["h2"],
      ["div.aside"],
      button("⤢", `Enlarge: ${slot.label}`),
      button("×", `Hide: ${slot.label}`),
    ];
    this.node = build([
      "section.panel",
      { "data-panel": slot.name, "aria-label": slot.label },
      header,
      ["div.body", { tabindex: 0 }],
    ]);
    this.node.append(this.plot.node);
    this.node.style.flex = slot.height ? `1 0 ${slot.height}em` : "1000 1 0";
    this.node.classList.toggle("cs-fixed", Boolean(slot.height));
    [this.title, this.aside, this.enlarge, this.hide] = this.node.firstChild.children;
    this.body = this.node.children[1];
    this.enlarge.onclick = () => actions.enlarge(slot.name);
    this.hide.onclick = () => actions.hide(slot.name);
  }

  // Returns whether the body changed.
  write(panel, parts) {
    fill(this.title, panel.title ?? this.slot.label, parts);
    fill(this.aside, panel.aside, parts);
    this.body.hidden = !panel.body;
    this.plot.node.hidden = !panel.figure;
    return fill(this.body, panel.body, parts);
  }
}

export class Panels {
  enlarged = null;
  hidden = new Set();

  constructor(columns, Plotly, actions) {
    this.views = [];
    this.node = build(["div.panels"]);
    for (const { width, slots } of columns) {
      const views = slots.map((slot) => new PanelView(slot, Plotly, actions));
      const column = build(["div.column", { style: `flex-grow:${width}` }]);
      column.append(...views.map((view) => view.node));
      this.node.append(column);
      this.views.push(...views);
    }
  }

  toggleEnlarged(name) {
    this.enlarged = name === this.enlarged ? null : name;
    this.arrange();
  }

  toggleHidden(name) {
    if (!this.hidden.delete(name)) this.hidden.add(name);
    this.enlarged = null;
    this.arrange();
  }

  restore() {
    if (!this.enlarged) this.hidden.clear();
    this.toggleEnlarged(null);
  }

  arrange() {
    for (const { node, slot, enlarge } of this.views) {
      node.hidden = this.enlarged ? slot.name !== this.enlarged : this.hidden.has(slot.name);
      node.classList.toggle("cs-enlarged", slot.name === this.enlarged);
      enlarge.setAttribute("aria-pressed", slot.name === this.enlarged);
    }
    for (const column of this.node.children)
      column.hidden = [...column.children].every((node) => node.hidden);
  }

  get visible() {
    return this.views.filter((view) => !view.node.hidden);
  }

  // Returns the bodies that have new content.
  write(frame, parts) {
    return this.visible
      .filter((view) => view.write(frame.panels[view.slot.name] ?? {}, parts))
      .map((view) => view.body);
  }

  draw(frame, parts, look) {
    const figures = this.visible.filter((view) => frame.panels[view.slot.name]?.figure);
    return Promise.all(
      figures.map((view) =>
        view.plot.show(frame.panels[view.slot.name], parts, { ...look, enlarged: Boolean(this.enlarged) }),
      ),
    );
  }

  dispose() {
    for (const view of this.views) view.plot.dispose();
  }
}
