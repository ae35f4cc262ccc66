// The row of buttons and the scrubber.
import { SPEEDS } from "./autoplay.js";
import { build, fill } from "./elements.js";

/** @type {Record<string, string>} */
const ICONS = {
  back: "M11.5 3v10L4 8z",
  next: "M4.5 3v10L12 8z",
  skip: "M1.5 3.5v9L8 8zM8.5 3.5v9L15 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  present: "M2 2h5v1.6H3.6V7H2zM14 2v5h-1.6V3.6H9V2zM2 14V9h1.6v3.4H7V14zM14 14H9v-1.6h3.4V9H14z",
};

const COUNTS = new Intl.NumberFormat("en");

/** @param {string} name */
const icon = (name) => [
  "svg.icon",
  { viewBox: "0 0 16 16", "aria-hidden": true },
  ["path", { d: ICONS[name] }],
];

/** @type {(action: string, label: string, ...content: unknown[]) => unknown[]} */
const button = (action, label, ...content) => [
  "button",
  { type: "button", title: label, "aria-label": label, "data-action": action },
  ...content,
];

export class Controls {
  /** @type {boolean | null} */
  playing = null;
  detail = -1;

  /**
   * @param {Outline} story
   * @param {{goToStop: (number: number) => void, setSpeed: (speed: number) => void}} actions
   */
  constructor(story, actions) {
    this.story = story;
    const speeds = SPEEDS.map((speed) => ["option", { value: speed }, `${speed}/s`]);
    const speed = ["select", { title: "Steps a second", "aria-label": "Steps a second" }, ...speeds];
    const views = story.details.map((name, at) => [
      "button",
      { type: "button", "data-action": `detail-${at}` },
      name,
    ]);
    const stepBy = [
      "div.step-by",
      { role: "group", "aria-label": "Step by" },
      ["span", "Step by"],
      ["div.views", ...views.reverse()],
    ];
    /** @type {HTMLElement} */
    this.node = build([
      "div.controls",
      { role: "group", "aria-label": "Player controls" },
      [
        "div.steps",
        button("back", "Back", icon("back"), "Back"),
        button("next", "Next", "Next", icon("next")),
        story.jumps.length ? button("skip", "Skip", "Skip", icon("skip")) : "",
      ],
      story.plays ? ["div.group", button("play", "Play"), speed] : "",
      ["div.scrubber", ["div.ticks"], ["input", { type: "range", min: 1, "aria-label": "Step" }]],
      ["span.count"],
      ["button.return", { type: "button", "data-action": "escape", title: "Esc" }, "↩ Back to the tree"],
      story.switch,
      views.length ? stepBy : "",
      [
        "div.group",
        button("present", "Present full screen", icon("present")),
        button("help", "List the keys", "?"),
      ],
    ]);
    /** @type {(selector: string) => any} */
    this.find = (selector) => this.node.querySelector(selector);
    /** @type {HTMLInputElement} */
    this.slider = this.find("input");
    this.slider.oninput = () => actions.goToStop(Number(this.slider.value) - 1);
    this.find("select")?.addEventListener("change", () =>
      actions.setSpeed(Number(this.find("select").value)),
    );
  }

  /** @param {{number: number, named?: string, detail: number, playing: boolean, speed: number, slow: boolean, canReturn: boolean, isAtStart: boolean, isAtEnd: boolean}} state */
  update({ number, named, detail, playing, speed, slow, canReturn, isAtStart, isAtEnd }) {
    const count = this.story.counts[detail];
    if (detail !== this.detail) this.showDetail(detail);
    this.slider.value = `${number + 1}`;
    this.slider.style.setProperty("--cs-done", `${(100 * number) / Math.max(count - 1, 1)}%`);
    const [here, total] = [number + 1, count].map(COUNTS.format);
    fill(this.find(".cs-count"), [slow ? "Waiting…" : (named ?? `Step ${here} of ${total}`)]);
    this.find(".cs-return").hidden = !canReturn;
    // With `disabled`, a button would lose the keyboard's focus.
    for (const button of this.find(".cs-steps").children)
      button.ariaDisabled = `${button.dataset.action === "back" ? isAtStart : isAtEnd}`;
    if (!this.story.plays) return;
    const speeds = this.find("select");
    if (speeds.value !== `${speed}`) speeds.value = speed;
    if (playing !== this.playing) {
      this.playing = playing;
      const play = this.find("[data-action=play]");
      fill(play, [icon(playing ? "pause" : "next"), playing ? "Pause" : "Play"]);
      play.title = play.ariaLabel = playing ? "Pause" : "Play";
    }
  }

  /** @param {number} detail */
  showDetail(detail) {
    const { counts, ticks, details } = this.story;
    this.detail = detail;
    this.slider.max = `${counts[detail]}`;
    this.find(".cs-count").style.width = `${7 + 2 * COUNTS.format(counts[0]).length}ch`;
    const marks = ticks[detail].map((tick) => [
      "i",
      { style: `left:${(100 * tick) / (counts[detail] - 1)}%` },
    ]);
    fill(this.find(".cs-ticks"), marks);
    for (const at of details.keys()) this.find(`[data-action=detail-${at}]`).ariaPressed = at === detail;
  }
}
