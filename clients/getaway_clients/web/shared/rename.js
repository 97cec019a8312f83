// Draws the dialog that gives an encounter a new title.
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { h, html, inputValue, submit, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { errorMessage } from "../ui/load.js";

/** @param {{ title: string, onRename: (title: string) => Promise<unknown>, onClose: () => void }} props */
export function RenameDialog({ title, onRename, onClose }) {
  const [typed, setTyped] = useState(title);
  const [error, setError] = useState(/** @type {Error | null} */ (null));
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => box.current?.select(), []);
  const rename = () => onRename(typed).then(onClose, setError);
  return h(
    Dialog,
    { title: `Rename ${title}`, onClose },
    html`<form class="stack" onSubmit=${submit(rename)}>
      <label class="field">
        <span>Title</span>
        <input
          ref=${box}
          required
          pattern=".*\\S.*"
          maxlength="120"
          autocomplete="off"
          value=${typed}
          onInput=${(/** @type {Event} */ event) => setTyped(inputValue(event))}
        />
      </label>
      <footer>${errorMessage(error)}${h(Button, { label: "Rename", tone: "primary" })}</footer>
    </form>`,
  );
}
