// Files come in by a picker or by being dropped on the page, and text by being pasted on it.
import { icon } from "./button.js";
import { html, useLayoutEffect, useRef } from "./html.js";

/**
 * @typedef {object} Taker
 * @property {(files: [File, ...File[]]) => unknown} onFiles
 * @property {(text: string) => unknown} [onText] takes what is pasted outside any field
 */

const root = document.documentElement;

/** @type {{ current: Taker }[]} the last one drawn takes what is dropped or pasted */
const takers = [];

/**
 * @param {Taker | undefined} taker
 * @param {FileList | null | undefined} files
 */
function give(taker, files) {
  const [first, ...others] = files ?? [];
  if (first) taker?.onFiles([first, ...others]);
}

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  root.classList.toggle("dropping", takers.length > 0);
});
addEventListener("dragleave", (event) => event.relatedTarget || root.classList.remove("dropping"));
addEventListener("drop", (event) => {
  root.classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  give(takers.at(-1)?.current, event.dataTransfer.files);
});
addEventListener("paste", (event) => {
  const taker = takers.at(-1)?.current;
  const field = "textarea, input:not([type=file], [type=checkbox], [type=radio])";
  if (!taker?.onText || document.activeElement?.matches(field)) return;
  event.preventDefault();
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (text.trim()) taker.onText(text);
  else give(taker, event.clipboardData?.files);
});

/**
 * A file picker. While it is the last one drawn, it also takes what is dropped or pasted.
 * @param {Taker & { label: string, multiple?: boolean }} props
 */
export function FileButton({ label, multiple, ...given }) {
  const taker = useRef(given);
  taker.current = given;
  useLayoutEffect(() => {
    takers.push(taker);
    return () => takers.splice(takers.indexOf(taker), 1);
  }, []);
  const chosen = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    give(given, input.files);
    // Clearing the input lets the same file be chosen again once it is mended.
    input.value = "";
  };
  return html`<label class="button file-button">
    ${icon("upload")}${label}<input class="unseen" type="file" multiple=${multiple} onChange=${chosen} />
  </label>`;
}
