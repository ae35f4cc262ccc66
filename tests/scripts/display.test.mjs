import assert from "node:assert/strict";
import test from "node:test";
import { Autoplay } from "../../app/player/web/autoplay.js";
import { latexOf } from "../../app/player/web/latex.js";
import { along } from "../../app/player/web/motion.js";

test("sums become aligned LaTeX, and users' text stays text", () => {
  const share = ["mrow", ["mo", "("], ["mfrac", ["mn", "3"], ["mn", "1,200"]], ["mo", ")"]];
  const math = ["math", ["mn", "1"], ["mo", "−"], ["msup", share, ["mn", "2"]], ["mo", "≈"], ["mn", "99.9%"]];
  const parts = new Map([["sums", ["div.sums", ["span", "a_b \\input{x}"], math]]]);
  assert.equal(
    latexOf(["div", { title: "" }, { part: "sums" }], parts),
    String.raw`\begin{aligned}
&\text{a\_b \textbackslash{}input\{x\}} && 1 - \left( \frac{3}{1{,}200} \right)^{2} \approx 99.9\%
\end{aligned}`,
  );
  assert.equal(latexOf(["div", "No sums"], parts), "");
});

test("a dot passes through each of its points", () => {
  const points = [
    [0, 0],
    [100, 50],
    [60, 90],
  ];
  assert.deepEqual(
    [0, 0.5, 1].map((share) => along(points, share, false)),
    points,
  );
});

test("Play takes about a minute at most, and is never slower than a step a second", () => {
  const usualSpeed = (steps) => new Autoplay().speed({ story: { counts: [steps] }, detail: 0 });
  assert.deepEqual([16, 124, 600, 50_000].map(usualSpeed), [1, 2, 10, 30]);
});
