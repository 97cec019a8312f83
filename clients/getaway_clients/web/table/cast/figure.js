import { h, html } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";

const FigureDialog = lazy(async () => (await import("./why.js")).FigureDialog);

/**
 * A number or a state that the journal can account for.
 * @typedef {object} Figure
 * @property {"wounds" | "points" | "handling" | "top_speed" | "place" | "initiative" | "condition" | "lead"} kind
 * @property {string} name whose it is; for a lead, the quarry
 * @property {string} [detail] the condition, or a lead's pursuer
 */

/**
 * Makes a figure a button that says why it is what it is, and lets the GM change it.
 * @param {import("../context.js").Table} table
 * @param {Figure} subject
 * @param {import("../../ui/html.js").Children} content
 */
export function figure({ open }, subject, content) {
  const ask = (/** @type {Event} */ event) => {
    const beside = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
    open(h(FigureDialog, { subject, beside }));
  };
  return html`<button class="figure" data-figure=${subject.kind} aria-haspopup="dialog" onClick=${ask}>
    ${content}
  </button>`;
}
