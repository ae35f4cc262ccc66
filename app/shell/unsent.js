// Streamlit sends a text box only when the user leaves it, and not at all while the server is away. So the
// tab keeps what is typed until the server has had it. See `bound` in widgets/binding.py.

import { keep, kept } from "./kept.js";
import { widgetAt } from "./streamlit.js";

const TEXT_BOX = "textarea, input[type=text]:not([role=combobox])";

/** @type {string | undefined} The name of the box that the user has not left yet. */
let typingIn;

export function leaveBox() {
  typingIn = undefined;
}

/** The server has drawn a page, so it has the text of each box that was left. */
export function dropSentText() {
  const text = typingIn && kept.unsent?.[typingIn];
  keep("unsent", typingIn && text !== undefined ? { [typingIn]: text } : null);
}

addEventListener("input", ({ target }) => {
  typingIn = target instanceof Element && target.matches(TEXT_BOX) ? widgetAt(target)?.name : undefined;
  if (typingIn) keep("unsent", { ...kept.unsent, [typingIn]: /** @type {HTMLInputElement} */ (target).value });
});
addEventListener("focusout", leaveBox);
addEventListener("keydown", ({ key, target }) => key === "Enter" && target instanceof HTMLInputElement && leaveBox(), true);
