// Sends files and pasted text to the server's readers, and keeps whatever could not be read.
import { useRef, useState } from "../../ui/html.js";
import { Refusal } from "../../ui/http.js";
import { readStored, writeStored } from "../../ui/storage.js";

/** @typedef {File | string} Source */
/** @typedef {{ source: Source, message: string, retryable: boolean }} Failure */

const KEPT_TEXT = "pasted-sheets";

/** @param {Source} source */
export const nameOfSource = (source) => (typeof source === "string" ? "Pasted text" : source.name);

/**
 * Reads sources one at a time, so that they keep their order and each fails on its own. Pasted text
 * stays in `text`, and in the browser's storage, until it has been read.
 * @param {(source: Source) => Promise<Wire.Sheets>} readSheets
 * @param {(sheets: Wire.Sheets, source: Source) => void} onRead
 */
export function useReading(readSheets, onRead) {
  const [text, showText] = useState(() => readStored(KEPT_TEXT) ?? "");
  const [failures, setFailures] = useState(/** @type {Failure[]} */ ([]));
  const [busy, setBusy] = useState(false);
  const waiting = useRef(/** @type {Source[]} */ ([])).current;
  const latest = useRef({ text, onRead });
  latest.current.onRead = onRead;

  /** @param {string} changed */
  function setText(changed) {
    latest.current.text = changed;
    writeStored(KEPT_TEXT, changed || null);
    showText(changed);
  }

  /** @param {Source} source */
  async function readOne(source) {
    const name = nameOfSource(source);
    setFailures((all) => all.filter((failure) => nameOfSource(failure.source) !== name));
    try {
      latest.current.onRead(await readSheets(source), source);
      if (typeof source === "string") setText(latest.current.text.replace(source, "").trim());
    } catch (error) {
      const retryable = !(error instanceof Refusal) || error.code === "unavailable";
      const { message } = /** @type {Error} */ (error);
      setFailures((all) => [...all, { source, message, retryable }]);
    }
  }

  /** @param {Source[]} sources */
  async function read(sources) {
    const idle = waiting.length === 0;
    for (const source of sources) {
      if (typeof source === "string" && !latest.current.text.includes(source))
        setText([latest.current.text, source].filter(Boolean).join("\n\n"));
      if (!waiting.includes(source)) waiting.push(source);
    }
    if (!idle) return;
    setBusy(true);
    for (; waiting[0] !== undefined; waiting.shift()) await readOne(waiting[0]);
    setBusy(false);
  }

  return { text, setText, read, busy, failures };
}
