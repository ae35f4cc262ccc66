// The row of buttons and the scrubber.

import { build } from "./elements.js";

const SPEEDS = [0.5, 1, 2, 5, 10, 30];

const ICONS = {
  first: "M3 3v10h2V3zM13 3v10L6 8z",
  last: "M11 3v10h2V3zM3 3v10l7-5z",
  back: "M11.5 3v10L4 8z",
  next: "M4.5 3v10L12 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  present: "M2 2h5v1.6H3.6V7H2zM14 2v5h-1.6V3.6H9V2zM2 14V9h1.6v3.4H7V14zM14 14H9v-1.6h3.4V9H14z",
};
const icon = (name) => [
  "svg.icon",
  { viewBox: "0 0 16 16", "aria-hidden": true },
  ["path", { d: ICONS[name] }],
];

export class Controls {
  constructor(story, actions) {
    const button = (action, label, ...content) => {
      const node = build([
        "button",
        { type: "button", title: label, "aria-label": label, "data-action": action },
        ...content,
      ]);
      node.onclick = () => actions.run(action);
      return node;
    };
    const select = (label, options, change) => {
      const node = build([
        "select",
        { title: label, "aria-label": label },
        ...options.map(([value, text]) => ["option", { value }, text]),
      ]);
      node.onchange = () => change(Number(node.value));
      return node;
    };
    const group = (...nodes) => {
      const node = build(["div.group"]);
      node.append(...nodes);
      return node;
    };
    const jump = (name) =>
      group(
        button(`back-${name}`, `Previous ${name}`, icon("back")),
        button(`next-${name}`, `Next ${name}`, name[0].toUpperCase() + name.slice(1), icon("next")),
      );
    this.play = button("play", "Play");
    this.speed = select(
      "Steps a second",
      SPEEDS.map((speed) => [speed, `${speed}/s`]),
      actions.setSpeed,
    );
    this.detail = select("What Next does", [...story.details.entries()], actions.setDetail);
    this.detail.hidden = !story.details.length;
    const ticks = story.ticks.map((tick) => [
      "i",
      { style: `left:${(100 * tick) / Math.max(story.length - 1, 1)}%` },
    ]);
    this.scrubber = build([
      "div.scrubber",
      ["div.ticks", ...ticks],
      ["input", { type: "range", min: 1, max: story.length, "aria-label": "Step" }],
    ]);
    this.slider = this.scrubber.lastChild;
    this.slider.oninput = () => actions.go(Number(this.slider.value) - 1);
    this.total = story.length.toLocaleString("en");
    this.count = build(["span.count", { style: `width:${7.5 + 2 * this.total.length}ch` }]);
    this.restore = button("restore", "Show all panels", "Show all");
    this.node = build(["div.controls", { role: "group", "aria-label": "Player controls" }]);
    this.node.append(
      group(
        button("first", "First step", icon("first")),
        button("back", "Back", icon("back"), "Back"),
        button("next", "Next", "Next", icon("next")),
        button("last", "Last step", icon("last")),
      ),
      ...story.jumps.map(jump),
      Object.assign(group(this.play, this.speed), { hidden: !story.plays }),
      this.scrubber,
      this.count,
      this.detail,
      this.restore,
      group(button("present", "Present full screen", icon("present")), button("help", "List the keys", "?")),
    );
  }

  update({ step, detail, playing, speed, slow, rearranged }) {
    this.slider.value = step + 1;
    this.slider.style.setProperty("--cs-done", `${(100 * step) / Math.max(this.slider.max - 1, 1)}%`);
    this.count.textContent = slow ? "Waiting…" : `Step ${(step + 1).toLocaleString("en")} of ${this.total}`;
    this.detail.value = detail;
    this.speed.value = speed;
    this.restore.hidden = !rearranged;
    if (playing !== this.playing) {
      this.playing = playing;
      this.play.replaceChildren(build(icon(playing ? "pause" : "next")), playing ? "Pause" : "Play");
      this.play.title = this.play.ariaLabel = playing ? "Pause" : "Play";
    }
  }

  faster(speed, by) {
    return SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed;
  }
}
