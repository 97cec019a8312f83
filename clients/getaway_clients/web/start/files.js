// Files come in by a picker, or by being dropped anywhere on the page.
import { icon } from "../ui/button.js";
import { html, useEffect, useRef } from "../ui/html.js";

const EXPORT = "application/x-ndjson";
const root = document.documentElement;

/** @type {{ current: (file: File) => unknown }[]} the last one drawn takes what is dropped */
const takers = [];

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  root.classList.toggle("dropping", takers.length > 0);
});
addEventListener("dragleave", (event) => event.relatedTarget || root.classList.remove("dropping"));
addEventListener("drop", (event) => {
  root.classList.remove("dropping");
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  takers.at(-1)?.current(file);
});

/**
 * How to send a file, with its bytes as they are. It goes by what is in it, because mail and
 * editors change a file's ending.
 * @param {File} file
 */
export async function upload(file) {
  const start = (await file.slice(0, 65_536).text()).trimStart();
  const isJson = start.startsWith("{");
  const isExport = isJson && (/^\{.*\}\s*\n\{/.test(start) || /\.(jsonl|ndjson)$/i.test(file.name));
  const type = isExport ? EXPORT : `application/${isJson ? "json" : "toml"}`;
  return { isExport, call: { body: file, type } };
}

/** @param {{ label: string, onFile: (file: File) => unknown }} props */
export function FileButton({ label, onFile }) {
  const taker = useRef(onFile);
  taker.current = onFile;
  useEffect(() => {
    takers.push(taker);
    return () => takers.splice(takers.indexOf(taker), 1);
  }, []);
  const chosen = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const file = input.files?.[0];
    // Or choosing the same file again, once it is mended, would go unnoticed.
    input.value = "";
    if (file) onFile(file);
  };
  return html`<label class="button file-button">
    ${icon("upload")}${label}<input class="unseen" type="file" onChange=${chosen} />
  </label>`;
}
