import assert from "node:assert/strict";
import { test } from "node:test";

import { pastedCells } from "../../app/features/data/page/clipboard.js";

/** Each case has the copied text, and the cells with | between them and / between their lines. */
const CASES = {
  "a name with a line break": ['"Hours\r\nslept"\tPass\r\n7\tyes\r\n', "Hours slept|Pass/7|yes"],
  "blank cells at the ends": ["\tb\t\n1\t\t3", "|b|/1||3"],
  "inches, which are not quotes": ['5"\t"a" b\n6"\tc', '5"|"a" b/6"|c'],
  "commas with spaces and quotes": ['x, town\n1, "York, ""old"""', 'x|town/1|York, "old"'],
  "rows with no names": ["1,5,yes\n2,3,no", "1|5|yes/2|3|no"],
  "a number and a class": ["1,yes\n2,no", "1|yes/2|no"],
  "semicolons with decimal commas": ["1,5;yes\n2,5;no", "1,5|yes/2,5|no"],
  "a column of decimal commas": ["1,5\n22,75 €\n1,234,567.5", "1,5/22,75 €/1,234,567.5"],
  "that column under its name": ["dose\n1,5\n2,5", "dose/1,5/2,5"],
};

for (const [name, [text, cells]] of Object.entries(CASES)) {
  const expected = cells.split("/").map((line) => line.split("|"));
  test(`pasting ${name}`, () => assert.deepEqual(pastedCells(text, false), expected));
}

test("a spreadsheet's commas are text, and one line is left to the browser", () => {
  assert.deepEqual(pastedCells("York, UK\nRome, Italy", true), [["York, UK"], ["Rome, Italy"]]);
  assert.equal(pastedCells("York, UK\n", false), null);
});
