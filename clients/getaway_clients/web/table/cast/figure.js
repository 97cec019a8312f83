import { h, html } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";

const FigureDialog = lazy(async () => (await import("./figure-dialog.js")).FigureDialog);

/**
 * A figure is a number or a state on the page whose changes the journal records.
 * @typedef {object} Figure
 * @property {"wounds" | "points" | "handling" | "top_speed" | "place" | "initiative" | "condition" | "lead"} kind
 * @property {string} name whose it is; for a lead, the quarry
 * @property {string} [detail] the condition, or a lead's pursuer
 */

/**
 * Wraps a figure in a button that shows its history, and lets the GM change it.
 * @param {import("../state/context.js").Table} table
 * @param {Figure} subject
 * @param {import("../../ui/html.js").Children} content
 */
export function figure({ open }, subject, content) {
  const show = (/** @type {Event} */ event) => {
    const beside = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
    open(h(FigureDialog, { subject, beside }));
  };
  return html`<button class="figure" data-figure=${subject.kind} aria-haspopup="dialog" onClick=${show}>
    ${content}
  </button>`;
}
