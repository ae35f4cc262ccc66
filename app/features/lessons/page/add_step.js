// Tells the server what the player shows at the moment of a click.

/** @typedef {{ data: { count: number }, parentElement: ShadowRoot, setTriggerValue: (name: string, value: unknown) => void }} AddStep */

const NOTICE_MS = 4000;

/** A zoomed tree's option becomes the place that it is scrolled to, so that the lecture looks there too.
 * @type {(player: HTMLElement) => ViewerScreen} */
function screenOf(player) {
  const screen = JSON.parse(player.dataset.screen ?? "");
  const tree = player.querySelector(".cs-zoomed");
  if (!tree) return screen;
  const across = (tree.scrollLeft + tree.clientWidth / 2) / tree.scrollWidth;
  const down = (tree.scrollTop + tree.clientHeight / 2) / tree.scrollHeight;
  const place = [across, down].map((share) => `${Math.round(100 * share)}%`).join(" ");
  for (const option of screen.options) if (option[0] === "zoom") option[1] = place;
  return screen;
}

/** @param {AddStep} component */
export default function ({ data, parentElement, setTriggerValue }) {
  const button = parentElement.querySelector("button");
  const count = parentElement.querySelector("b");
  const status = parentElement.querySelector("span");
  if (!button || !count || !status) return;
  const showCount = () => {
    count.textContent = button.dataset.count || "";
    status.textContent = button.dataset.count ? `Steps in your lecture: ${button.dataset.count}` : "";
  };
  button.dataset.count = `${data.count || ""}`;
  showCount();
  button.onclick = async (event) => {
    if (!document.querySelector('[data-test-connection-state="CONNECTED"]')) {
      count.textContent = "not added";
      status.textContent = "The step was not added, since the server is not answering.";
      setTimeout(showCount, NOTICE_MS);
      return;
    }
    await new Promise(requestAnimationFrame); // so that the player has drawn the latest key press
    const player = document.querySelector('[data-testid="player"][data-step]');
    if (!(player instanceof HTMLElement)) return;
    const { step, detail } = player.dataset;
    setTriggerValue("added", { step, detail, screen: screenOf(player), at: Date.now() });
    // The first step is added from the Share menu, which would stay open over the player.
    if (!data.count) button.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true, composed: true }));
    if (event.detail) player.focus({ preventScroll: true }); // Space should play, and not add it again
  };
}
