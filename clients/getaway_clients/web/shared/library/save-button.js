// Draws a button that saves to the host's library, and asks before it replaces anything there.
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html, useState } from "../../ui/html.js";
import { Refusal } from "../../ui/http.js";
import { errorMessage } from "../../ui/load.js";
import { hasHostKey, saveToLibrary } from "./requests.js";

/**
 * @param {{ items: Wire.LibraryItem[], label?: string, onSaved?: () => void }} props
 */
export function SaveToLibrary({ items, label = "Save to library", onSaved }) {
  const [result, setResult] = useState(
    /** @type {{ of?: string, names?: string[], error?: Error }} */ ({}),
  );
  if (!hasHostKey()) return null;
  const current = JSON.stringify(items);

  /** @param {Parameters<typeof saveToLibrary>[1]} ifTaken */
  async function save(ifTaken) {
    try {
      setResult({ of: current, names: (await saveToLibrary(items, ifTaken)).names });
      onSaved?.();
    } catch (error) {
      setResult({ error: /** @type {Error} */ (error) });
    }
  }

  const { error, names } = result;
  const onClose = () => setResult({});
  const taken = error instanceof Refusal && error.code === "stale";
  const saved = result.of === current && names;
  return html`${h(Button, {
    label: saved ? "In your library" : label,
    hint: saved ? `Saved as ${saved.join(", ")}` : undefined,
    icon: saved ? "check" : "book",
    onClick: () => save("refuse"),
  })}
  ${
    error &&
    h(
      Dialog,
      { title: taken ? "That name is taken" : "Nothing was saved", onClose },
      taken ? html`<p>${error.message}</p>` : errorMessage(error),
      taken &&
        html`<footer>
          ${h(Button, { label: "Keep both", onClick: () => save("keep-both") })}
          ${h(Button, { label: "Replace", tone: "danger", onClick: () => save("replace") })}
        </footer>`,
    )
  }`;
}
