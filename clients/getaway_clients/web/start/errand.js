// Work that a button sets off: one at a time, so that a double click opens one encounter.
import { Button, icon } from "../ui/button.js";
import { h, html, useRef, useState } from "../ui/html.js";
import { Refusal } from "../ui/http.js";

/** @typedef {(failure: string, work: () => unknown) => Promise<void>} Run */

/** `run` takes what to say if the work fails, and `notice` draws it. */
export function useErrand() {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [trouble, setTrouble] = useState(
    /** @type {{ failure: string, error: Error } | null} */ (null),
  );
  /** @type {Run} */
  async function run(failure, work) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setTrouble(null);
    try {
      await work();
    } catch (error) {
      setTrouble({ failure, error: /** @type {Error} */ (error) });
    }
    running.current = false;
    setBusy(false);
  }
  const notice = html`${busy && html`<progress class="working" aria-label="Working"></progress>`}
    ${trouble && h(Trouble, { ...trouble, onClose: () => setTrouble(null) })}`;
  return { run, notice };
}

/** @param {{ failure: string, error: Error, onClose: () => void }} props */
function Trouble({ failure, error, onClose }) {
  const listed = error instanceof Refusal && error.faults.length > 0;
  const faults = listed ? error.faults : [{ field: "", message: error.message }];
  const line = (/** @type {Wire.Fault} */ { field, message }) =>
    html`<li>${field && html`<code>${field}</code>`}${message.slice(field.length)}</li>`;
  return html`<div class="setback" role="alert">
    ${icon("warning")}
    <div>
      <b>${failure}</b>
      <ul tabindex=${faults.length > 1 ? 0 : undefined}>
        ${faults.map(line)}
        ${listed && error.moreFaults && html`<li>There are more faults than these ${faults.length}.</li>`}
      </ul>
    </div>
    ${h(Button, { label: "Dismiss", tone: "quiet", onClick: onClose })}
  </div>`;
}
