// A panel's formulas as LaTeX, from the same elements that are shown as MathML.

/** @type {Record<string, string>} */
const SIGNS = {
  "−": "-",
  "·": "\\cdot",
  "≈": "\\approx",
  "⋯": "\\cdots",
  α: "\\alpha",
  log: "\\log",
  "×": "\\times",
};
/** @type {Record<string, string>} */
const SPECIAL = { "\\": "\\textbackslash{}", "^": "\\textasciicircum{}", "~": "\\textasciitilde{}" };

/** @param {string} text */
const escaped = (text) => text.replace(/[\\^~{}$&#_%]/g, (letter) => SPECIAL[letter] ?? `\\${letter}`);

/** @type {(element: Child, parts: Parts) => {tag: string, children: Child[]}} */
function opened(element, parts) {
  if (typeof element === "string") return { tag: "", children: [] };
  if (!Array.isArray(element)) return opened(parts.get(element.part), parts);
  const children = element
    .slice(1)
    .filter((item) => typeof item === "string" || Array.isArray(item) || item.part);
  return { tag: element[0], children };
}

/** @type {(element: Child, parts: Parts) => string} */
function wordsOf(element, parts) {
  if (typeof element === "string") return element;
  return opened(element, parts)
    .children.map((child) => wordsOf(child, parts))
    .join("");
}

/** @type {(element: Child, parts: Parts) => string} */
function formula(element, parts) {
  const { tag, children } = opened(element, parts);
  const text = wordsOf(element, parts);
  if (tag === "mo" || tag === "mi") return SIGNS[text] ?? escaped(text);
  if (tag === "mn")
    return escaped(text)
      .replace("−", "-")
      .replaceAll(",", "{,}")
      .replace(/ [a-z]+$/, "\\text{$&}");
  if (!tag.startsWith("m") || tag === "mtext") return `\\text{${escaped(text)}}`;
  const items = children.map((child) => formula(child, parts));
  if (tag === "mfrac") return `\\frac{${items[0]}}{${items[1]}}`;
  if (tag === "msup") return `${items[0]}^{${items[1]}}`;
  if (tag === "msub") return `${items[0]}_{${items[1]}}`;
  if (tag === "msqrt") return `\\sqrt{${items.join(" ")}}`;
  const isFenced = ["()", "||"].includes(`${items[0]}${items.at(-1)}`) && tag === "mrow";
  return isFenced ? `\\left${items.slice(0, -1).join(" ")} \\right${items.at(-1)}` : items.join(" ");
}

/** Each named line of each sum in the element.
 * @type {(element: Child, parts: Parts) => string[]} */
function linesOf(element, parts) {
  const { tag, children } = opened(element, parts);
  if (!tag.startsWith("div.sums")) return children.flatMap((child) => linesOf(child, parts));
  const names = children.filter((_, at) => at % 2 === 0);
  return names.map((name, at) => `&${formula(name, parts)} && ${formula(children[2 * at + 1], parts)}`);
}

/** Empty if the body has no sums.
 * @type {(body: Child, parts: Parts) => string} */
export function latexOf(body, parts) {
  const lines = linesOf(body, parts);
  return lines.length ? `\\begin{aligned}\n${lines.join(" \\\\\n")}\n\\end{aligned}` : "";
}
