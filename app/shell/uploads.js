// Streamlit's upload needs a cookie for its XSRF check, and a browser withholds cookies in another site's
// frame. There a file goes over the page's own connection, whose origin the server has checked.

import { hasUploadCookie, uploaderAt, widgetAt } from "./streamlit.js";

/**
 * @param {number} mostBytes A larger file is left for Streamlit to refuse.
 * @param {(upload: { key: string, name: string, content: string }) => void} send
 */
export function watchUploads(mostBytes, send) {
  /**
   * @param {Event} event
   * @param {FileList | null | undefined} files
   */
  function take(event, files) {
    const uploader = uploaderAt(event.target);
    const key = uploader && widgetAt(uploader)?.key;
    if (!key || files?.length !== 1 || files[0].size > mostBytes || hasUploadCookie()) return;
    event.preventDefault();
    event.stopPropagation();
    const [file] = files;
    const reader = new FileReader();
    uploader.setAttribute("data-sending", `Sending ${file.name}…`);
    reader.onerror = () => uploader.setAttribute("data-sending", `${file.name} could not be read.`);
    reader.onload = () => send({ key, name: file.name, content: `${reader.result}`.split(";base64,")[1] ?? "" });
    reader.readAsDataURL(file);
  }

  addEventListener("change", (event) => take(event, /** @type {HTMLInputElement} */ (event.target).files), true);
  addEventListener("drop", (event) => take(event, event.dataTransfer?.files), true);
}
