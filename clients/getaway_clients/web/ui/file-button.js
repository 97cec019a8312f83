// Receives files from a picker or a drop on the page, and text that is pasted on the page.
import { icon } from "./button.js";
import { html, useLayoutEffect, useRef } from "./html.js";

/**
 * @typedef {object} Receiver
 * @property {(files: [File, ...File[]]) => unknown} onFiles
 * @property {(text: string) => unknown} [onText] takes what is pasted outside any field
 */

const root = document.documentElement;

/** @type {{ current: Receiver }[]} the last one drawn takes what is dropped or pasted */
const receivers = [];

/**
 * @param {Receiver | undefined} receiver
 * @param {FileList | null | undefined} files
 */
function deliver(receiver, files) {
  const [first, ...others] = files ?? [];
  if (first) receiver?.onFiles([first, ...others]);
}

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  root.classList.toggle("dropping", receivers.length > 0);
});
addEventListener("dragleave", (event) => event.relatedTarget || root.classList.remove("dropping"));
addEventListener("drop", (event) => {
  root.classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  deliver(receivers.at(-1)?.current, event.dataTransfer.files);
});
addEventListener("paste", (event) => {
  const receiver = receivers.at(-1)?.current;
  const field = "textarea, input:not([type=file], [type=checkbox], [type=radio])";
  if (!receiver?.onText || document.activeElement?.matches(field)) return;
  event.preventDefault();
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (text.trim()) receiver.onText(text);
  else deliver(receiver, event.clipboardData?.files);
});

/**
 * Draws a file picker. While it is the last one drawn, it also takes what is dropped or pasted.
 * @param {Receiver & { label: string, multiple?: boolean }} props
 */
export function FileButton({ label, multiple, ...given }) {
  const receiver = useRef(given);
  receiver.current = given;
  useLayoutEffect(() => {
    receivers.push(receiver);
    return () => receivers.splice(receivers.indexOf(receiver), 1);
  }, []);
  const chosen = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    deliver(given, input.files);
    // Clearing the input lets the same file be chosen again once it is mended.
    input.value = "";
  };
  return html`<label class="button file-button">
    ${icon("upload")}${label}<input class="unseen" type="file" multiple=${multiple} onChange=${chosen} />
  </label>`;
}
