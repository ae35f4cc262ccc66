// One table gives both what each key does and the list that "?" shows.

const TYPING =
  "textarea, select, input:not([type=range]), [contenteditable], [role=dialog], [role=listbox], [role=menu], [role=grid], [role=slider], [role=tablist], [role=radiogroup], canvas";
// A clicker has only Page Down and Page Up, so those work wherever the focus is, unless it has a use for them.
const PAGING =
  "textarea, [role=listbox], [role=menu], [role=grid], [aria-expanded=true][role=combobox], canvas";

/** @typedef {[keys: string, meaning: string, actions: Record<string, string>]} KeyRow */

/** @type {KeyRow[]} */
const PLAY_KEYS = [
  ["Space", "Play or pause", { " ": "play" }],
  ["+ and −", "Play faster or slower", { "+": "faster", "=": "faster", "-": "slower" }],
];
/** @type {KeyRow[]} */
const DETAIL_KEYS = [["D", "Change what to step by", { d: "detail" }]];
const JUMP_KEYS = [
  ["↓ and ↑", "ArrowDown", "ArrowUp"],
  ["Shift ↓ and Shift ↑", "Shift+ArrowDown", "Shift+ArrowUp"],
];

/** @type {(story: Outline) => KeyRow[]} */
function keyTable({ jumps, details, plays }) {
  /** @type {KeyRow[]} */
  const jumpRows = jumps.map((jump, index) => {
    const [keys, next, back] = JUMP_KEYS[index];
    return [keys, `Next and previous ${jump}`, { [next]: `next-${jump}`, [back]: `back-${jump}` }];
  });
  const digits = Object.fromEntries([..."1234"].map((digit) => [`Digit${digit}`, `enlarge-${digit}`]));
  return [
    ["→ or Page Down", "Next", { ArrowRight: "next", PageDown: "next" }],
    ["← or Page Up", "Back", { ArrowLeft: "back", PageUp: "back" }],
    ...jumpRows,
    ["Home and End", "First and last step", { Home: "first", End: "last" }],
    ...(plays ? PLAY_KEYS : []),
    ...(details.length ? DETAIL_KEYS : []),
    ["F", "Present full screen", { f: "present" }],
    ["T", "Light or dark, while presenting", { t: "theme" }],
    ["1 to 4", "Enlarge a panel", digits],
    ["Esc", "Close this list, put a panel back, or return to the tree", { Escape: "escape" }],
    ["?", "This list", { "?": "help" }],
  ];
}

/** @param {Outline} story */
export function helpList(story) {
  const rows = keyTable(story).map(([keys, meaning]) => [
    "tr",
    ["th", { scope: "row" }, keys],
    ["td", meaning],
  ]);
  return [
    "div.help",
    { role: "note", "aria-label": "Keys", hidden: "" },
    ["h2", "Keys"],
    ["table", ["tbody", ...rows]],
  ];
}

/** @type {(event: KeyboardEvent, story: Outline) => string | undefined} */
export function actionFor(event, story) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (target.closest?.(event.key.startsWith("Page") ? PAGING : TYPING)) return undefined;
  if (event.key === " " && target.closest?.("button, a, summary")) return undefined;
  if (event.key.startsWith("Arrow") && target.matches?.(".cs-zoomed:focus-visible")) return undefined;
  const actions = Object.assign({}, ...keyTable(story).map((row) => row[2]));
  const shift = event.shiftKey ? "Shift+" : "";
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  return actions[shift + key] ?? actions[key] ?? actions[event.code];
}
