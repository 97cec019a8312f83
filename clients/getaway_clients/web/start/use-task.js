// Runs a button's async task, one at a time, so that a double click opens only one encounter.
import { Button, icon } from "../ui/button.js";
import { h, html, useRef, useState } from "../ui/html.js";
import { Refusal } from "../ui/http.js";

/** @typedef {(failure: string, work: () => unknown) => Promise<void>} Run */

/**
 * Returns `run`, which takes a failure message and a task, and the `notice` of its progress or
 * error.
 */
export function useTask() {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [failed, setFailed] = useState(
    /** @type {{ failure: string, error: Error } | null} */ (null),
  );
  /** @type {Run} */
  async function run(failure, work) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setFailed(null);
    try {
      await work();
    } catch (error) {
      setFailed({ failure, error: /** @type {Error} */ (error) });
    }
    running.current = false;
    setBusy(false);
  }
  const notice = html`${busy && html`<progress class="working" aria-label="Working"></progress>`}
    ${failed && h(ErrorNotice, { ...failed, onClose: () => setFailed(null) })}`;
  return { run, notice };
}

/** @param {{ failure: string, error: Error, onClose: () => void }} props */
function ErrorNotice({ failure, error, onClose }) {
  const listed = error instanceof Refusal && error.faults.length > 0;
  const faults = listed ? error.faults : [{ field: "", message: error.message }];
  const line = (/** @type {Wire.Fault} */ { field, message }) =>
    html`<li>${field && html`<code>${field}</code>`}${message.slice(field.length)}</li>`;
  return html`<div class="error-notice" role="alert">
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
