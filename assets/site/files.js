// Takes a file or some pasted text from the player. Python reads the bytes.

import { button, field, form, html, openDialog } from "../web/dom.js";
import { _ } from "../web/words.js";

const MOST_BYTES = 2 ** 21; // more than Python takes, so that it says why

let pasted = ""; // so that a record which was refused can be mended

/** @param {(bytes: ArrayBuffer) => void} take */
export function chooseFile(take) {
  const input = html("input", { type: "file" });
  input.addEventListener("change", async () => {
    for (const file of input.files ?? []) take(await file.slice(0, MOST_BYTES).arrayBuffer());
  });
  input.click();
}

/**
 * @param {string} title
 * @param {(bytes: ArrayBuffer) => void} take
 */
export function openRecordDialog(title, take) {
  const text = html("textarea", { rows: 5, required: true, spellcheck: "false" }, pasted);
  text.addEventListener("input", () => (pasted = text.value));
  const finish = (/** @type {ArrayBuffer} */ bytes) => {
    dialog.close();
    take(bytes);
  };
  const submit = async () =>
    finish(await new Blob([text.value]).slice(0, MOST_BYTES).arrayBuffer());
  const buttons = [
    button(_("Open a file"), () => chooseFile(finish)),
    html("button", "button primary", _("Review it")),
  ];
  const parts = [field(_("Paste a game's record here"), text), html("div", "buttons", ...buttons)];
  const dialog = openDialog(title, "", form("entry", submit, ...parts));
}
