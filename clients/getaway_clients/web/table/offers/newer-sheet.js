// Reads a sheet that has advanced into the form of the character or vehicle that it belongs to.
import { FileButton } from "../../ui/file-button.js";
import { h, html, useState } from "../../ui/html.js";
import { errorMessage } from "../../ui/load.js";
import { useAttempt, useTable } from "../state/context.js";

/** @import { Values } from "../state/context.js" */

// These keys belong to the table and not to the sheet, so a newer sheet leaves them alone.
const KEPT = [
  "name",
  "side",
  "secrecy",
  "player",
  "driver",
  "passengers",
  "notes",
  "count",
  "group",
];
const HARM = ["wounds", "fatigue", "lasting"];

/**
 * Returns an entry with a newer sheet in place of its own. A key that is gone becomes null.
 * @param {Values} entry
 * @param {Values} newer
 */
function withSheet(entry, newer) {
  const keys = Object.keys({ ...entry, ...newer }).filter(
    (key) => !KEPT.includes(key) && !HARM.includes(key),
  );
  return { ...entry, ...Object.fromEntries(keys.map((key) => [key, newer[key] ?? null])) };
}

/** @param {{ type: string, value: Values, onChange: (value: Values) => void }} props */
export function NewerSheet({ type, value, onChange }) {
  const { readSheets } = useTable();
  const { attempt, refusal } = useAttempt();
  const [notes, setNotes] = useState(/** @type {string[]} */ ([]));
  /** @param {File | string} source */
  async function read(source) {
    setNotes([]);
    const { characters, vehicles, warnings } = await readSheets(source);
    const found = type === "character" ? characters : vehicles;
    const isTheirs = (/** @type {Values} */ { name }) =>
      name.toLowerCase() === value.name.toLowerCase();
    const newer = found.length === 1 ? found[0] : found.find(isTheirs);
    if (!newer) throw new Error(`That holds no ${type} called ${value.name}.`);
    // A printed sheet often marks a Wild Card only with a picture, which pasting loses.
    onChange(withSheet(value, { wild_card: value.wild_card, ...newer }));
    const done = `The form now holds the sheet of ${newer.name}. Apply it, and ${value.name} keeps their name, damage and seat${value.wild_card && !("wild_card" in newer) ? ", and stays a Wild Card" : ""}.`;
    setNotes([done, ...warnings]);
  }
  return html`<div class="row">
      ${h(FileButton, {
        label: "Choose, drop or paste a newer sheet",
        onFiles: ([file]) => attempt(read(file)),
        onText: (text) => attempt(read(text)),
      })}
    </div>
    <div role="status">${notes.map((note, at) => html`<p class=${at > 0 ? "muted" : undefined}>${note}</p>`)}</div>
    ${errorMessage(refusal)}`;
}
