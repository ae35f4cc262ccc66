// Streamlit's upload needs a cookie for its XSRF check, and a browser withholds cookies in another site's
// frame. There a file goes over the page's own connection, whose origin the server has checked. That takes
// only small messages, so the file goes in pieces. The other side is shell/uploads.py.

import { hasUploadCookie, uploaderAt, widgetAt } from "./streamlit.js";

const SEND_PIECE_AGAIN_MS = 20_000;

/** @typedef {{ id: number, bytes: number, pieceBytes: number, mostBytes: number }} Receipt */

/** @type {Receipt} */
let receipt = { id: 0, bytes: 0, pieceBytes: 0, mostBytes: 0 };
/** @type {(piece: object) => void} */
let deliver = () => {};
/** @type {{ id: number, key: string, file: File, uploader: Element, start?: number } | null} */
let upload = null;
let pieceTimer = 0;

/**
 * The server says how much it has of which file.
 * @param {Receipt} latest
 * @param {typeof deliver} send
 */
export function onReceipt(latest, send) {
  [receipt, deliver] = [latest, send];
  if (upload && receipt.id === upload.id && receipt.bytes >= upload.file.size) upload = null;
  else if (upload && upload.start !== bytesReceived()) sendPiece();
}

function bytesReceived() {
  return receipt.id === upload?.id ? receipt.bytes : 0;
}

function sendPiece() {
  clearTimeout(pieceTimer);
  if (!upload) return;
  const { id, key, file, uploader } = upload;
  const start = bytesReceived();
  upload.start = start;
  pieceTimer = setTimeout(sendPiece, SEND_PIECE_AGAIN_MS);
  uploader.setAttribute("data-sending", `Sending… ${Math.floor((100 * start) / (file.size || 1))}%`);
  const reader = new FileReader();
  reader.onerror = () => {
    upload = null;
    uploader.setAttribute("data-sending", "The file could not be read.");
  };
  reader.onload = () => {
    const content = `${reader.result}`.split(";base64,")[1] ?? "";
    deliver({ id, key, name: file.name, size: file.size, start, content });
  };
  reader.readAsDataURL(file.slice(start, start + receipt.pieceBytes));
}

/**
 * Several files, or one that is too large, are left for Streamlit to refuse.
 * @param {Event} event
 * @param {FileList | null | undefined} files
 */
function takeFile(event, files) {
  const uploader = uploaderAt(event.target);
  const key = uploader && widgetAt(uploader)?.key;
  if (!key || files?.length !== 1 || files[0].size > receipt.mostBytes || hasUploadCookie()) return;
  event.preventDefault();
  event.stopPropagation();
  upload = { id: Date.now(), key, file: files[0], uploader };
  sendPiece();
}

addEventListener("change", (event) => takeFile(event, /** @type {HTMLInputElement} */ (event.target).files), true);
addEventListener("drop", (event) => takeFile(event, event.dataTransfer?.files), true);
