import { Button } from "./button.js";
import { classes, h, html, useId, useLayoutEffect, useRef } from "./html.js";

/** @import { Children } from "./html.js" */

/**
 * Draws a modal dialog, which is open for as long as it is rendered. On a phone it sits at the foot
 * of the screen. Put its buttons in a `<footer>`. With `beside`, it is a small one next to that
 * spot.
 * @param {{
 *   title: string, onClose: () => void, wide?: boolean, beside?: DOMRect, children?: Children
 * }} props
 */
export function Dialog({ title, onClose, wide, beside, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const heading = useId();
  useLayoutEffect(() => {
    const opened = dialog.current;
    opened?.showModal();
    // Focus the heading, so that a stray Enter does not press whichever button comes first.
    if (document.activeElement?.matches("button")) opened?.querySelector("h2")?.focus();
    // Closing, rather than only removing, gives the focus back to the control that opened it.
    return () => opened?.close();
  }, []);
  const cancel = (/** @type {Event} */ event) => {
    // A file input's dismissed picker sends a `cancel` too, and that one bubbles.
    if (event.target === dialog.current) onClose();
  };
  // A click on the backdrop closes only a small dialog, since a large one may hold typed values.
  const clickAway = beside && cancel;
  const below = beside && beside.top < innerHeight / 2;
  const spot = beside && {
    "--x": `${beside.left}px`,
    "--y": `${below ? beside.bottom : innerHeight - beside.top}px`,
  };
  return html`<dialog
    ref=${dialog}
    class=${classes("dialog", wide && "wide", beside && (below ? "below" : "above"))}
    style=${spot}
    onClick=${clickAway}
    aria-labelledby=${heading}
    onCancel=${cancel}
  >
    <h2 id=${heading} tabindex="-1">${title}</h2>
    <div class="dialog-body">${children}</div>
    ${h(Button, { label: "Close", icon: "close", iconOnly: true, tone: "quiet", onClick: onClose })}
  </dialog>`;
}

/**
 * Asks before something that cannot be undone.
 * @param {{
 *   title: string, verb: string, onConfirm: () => unknown, onClose: () => void, action?: string,
 *   children?: Children,
 * }} props
 */
export function Confirm({ title, verb, onConfirm, onClose, action, children }) {
  return h(
    Dialog,
    { title, onClose },
    children,
    html`<footer>
      ${h(Button, { label: "Cancel", onClick: onClose })}
      ${h(Button, { label: verb, tone: "danger", action, onClick: onConfirm })}
    </footer>`,
  );
}
