// What the scripts know of Streamlit's own page. A test checks that these names still exist.

const THEME_KEY = (/** @type {string} */ path) => `stActiveTheme-${path}-v2`;
const FIRST_PATH = new URL(performance.getEntriesByType("navigation")[0]?.name ?? location.href).pathname;
const NOTICE_MARGIN = 4; // in pixels

const app = document.querySelector('[data-testid="stApp"]') ?? document.body;

export function isConnected() {
  return (app.getAttribute("data-test-connection-state") ?? "CONNECTED") === "CONNECTED";
}

/** @param {() => void} onReconnect */
export function watchConnection(onReconnect) {
  new MutationObserver(() => isConnected() && onReconnect()).observe(app, {
    attributeFilter: ["data-test-connection-state"],
  });
  // When the server goes away, Streamlit opens a dialog that takes every key and click from the player.
  // Its first button closes it. The note in shell.css tells the user instead.
  new MutationObserver(() => {
    const close = document.querySelector('[data-testid="stDialog"] button');
    if (!isConnected() && close instanceof HTMLElement) close.click();
  }).observe(document.body, { childList: true });
}

/** Keeps `--cs-telling` at the height that Streamlit's notices take at the foot of the window. */
export function measureNotices() {
  const find = () => document.querySelector('[data-testid="stToastContainer"]');
  const sizes = new ResizeObserver(() => {
    const height = find()?.clientHeight;
    document.documentElement.style.setProperty("--cs-telling", `${height ? height + NOTICE_MARGIN : 0}px`);
  });
  const follow = () => {
    const notices = find();
    if (notices) sizes.observe(notices);
  };
  new MutationObserver(follow).observe(document.body, { childList: true });
  follow();
}

/**
 * Streamlit keeps the choice of light or dark under the path that was first opened. Give it to every page.
 * @param {string[]} paths
 */
export function shareTheme(paths) {
  const theme = localStorage.getItem(THEME_KEY(FIRST_PATH));
  if (!theme) return;
  for (const path of paths) localStorage.setItem(THEME_KEY(new URL(`./${path}`, location.href).pathname), theme);
}

/**
 * The key and the name that widgets/binding.py gave to the widget round this element.
 * @param {Element} element
 */
export function widgetAt(element) {
  const found = element.closest('[data-testid="stElementContainer"]')?.className.match(/st-key-((\S+)--\w+)/);
  return found ? { key: found[1], name: found[2] } : null;
}

/** @param {EventTarget | null} target */
export function uploaderAt(target) {
  return target instanceof Element ? target.closest('[data-testid="stFileUploader"]') : null;
}

export function hasUploadCookie() {
  return document.cookie.includes("_streamlit_xsrf=");
}
