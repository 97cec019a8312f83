import { html, useLayoutEffect, useRef } from "./html.js";

/**
 * Draws a short message over everything else, an open dialog included. With no text it is hidden.
 * @param {{ text: string | false | undefined, kind?: "toast" | "waiting-note" }} props
 */
export function Toast({ text, kind = "toast" }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    // Whatever was shown last is on top, so it is shown afresh for each text.
    box.current?.togglePopover?.(false);
    if (text) box.current?.togglePopover?.(true);
  }, [text]);
  const role = kind === "toast" ? "alert" : "status";
  return html`<div ref=${box} class=${kind} popover="manual" role=${role} hidden=${!text}>${text}</div>`;
}
