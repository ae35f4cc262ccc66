// One table gives both what each key does and the list that "?" shows.

const TYPING =
  "textarea, select, input:not([type=range]), [contenteditable], [role=dialog], [role=listbox], [role=menu], [role=grid], [role=slider], [role=tablist], [role=radiogroup], [data-testid=stDataFrame]";
const IDLE_IN_MENU =
  "[role=dialog], [role=dialog] button, [role=dialog] [role=combobox][aria-expanded=false]";

const PLAY_KEYS = [
  ["Space", "Play or pause", { " ": "play" }],
  ["+ and −", "Play faster or slower", { "+": "faster", "=": "faster", "-": "slower" }],
];

function keyTable({ jumps, details, plays }) {
  const jumpKeys = [
    ["↓", "↑", "ArrowDown", "ArrowUp"],
    ["Shift ↓", "Shift ↑", "Shift+ArrowDown", "Shift+ArrowUp"],
  ];
  const digits = (prefix, action) =>
    Object.fromEntries([..."123456789"].map((digit) => [`${prefix}Digit${digit}`, `${action}-${digit}`]));
  return [
    ["→ or Page Down", "Next", { ArrowRight: "next", PageDown: "next" }],
    ["← or Page Up", "Back", { ArrowLeft: "back", PageUp: "back" }],
    ...jumps.map((jump, index) => {
      const [down, up, nextKey, backKey] = jumpKeys[index];
      return [
        `${down} and ${up}`,
        `Next and previous ${jump}`,
        { [nextKey]: `next-${jump}`, [backKey]: `back-${jump}` },
      ];
    }),
    ["Home and End", "First and last step", { Home: "first", End: "last" }],
    ...(plays ? PLAY_KEYS : []),
    ...(details.length ? [["D", "Change what Next does", { d: "detail" }]] : []),
    ["F", "Present full screen", { f: "present" }],
    ["T", "Light or dark, while presenting", { t: "theme" }],
    ["1, 2, 3 …", "Enlarge a panel", digits("", "enlarge")],
    ["Shift 1, 2, 3 …", "Hide or show a panel", digits("Shift+", "hide")],
    ["Esc", "Close this list, or put the panels back", { Escape: "escape" }],
    ["?", "This list", { "?": "help" }],
  ];
}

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

export function actionFor(event, story) {
  const target = event.composedPath()[0];
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  // A clicker has no Esc, so its keys work while a menu is open, unless the focused field has a use for them.
  const clicker = event.key.startsWith("Page") && target.matches?.(IDLE_IN_MENU);
  if (!clicker && target.closest?.(TYPING)) return null;
  if (event.key === " " && target.closest?.("button, a, summary")) return null;
  const actions = Object.assign({}, ...keyTable(story).map((row) => row[2]));
  const shift = event.shiftKey ? "Shift+" : "";
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  return actions[shift + key] ?? actions[key] ?? actions[shift + event.code];
}
