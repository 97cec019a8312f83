// Draws a whole sheet in a few lines, so that the GM can see whether it was read correctly.

import { choiceLabel, isGroup, labelOf } from "../../forms/schema.js";
import { keysSet, summaryOf } from "../../forms/summary.js";
import { html } from "../../ui/html.js";

/** @import { Schema } from "../../forms/schema.js" */

const CHOSEN_ABOVE = ["name", "side", "player", "wild_card"];

/**
 * @param {Schema} part
 * @param {any} value a table or a list
 * @returns {string}
 */
function describeValue(part, value) {
  if (!Array.isArray(value)) return summaryOf(part, value, []);
  const describeItem = (/** @type {any} */ each) =>
    each instanceof Object
      ? `${each.name} (${summaryOf(part.items ?? {}, each, ["name"])})`
      : choiceLabel(each);
  return value.map(describeItem).join(" · ");
}

/**
 * @param {Schema} schema
 * @param {Record<string, any>} sheet
 */
export function compactSheet(schema, sheet) {
  const groups = keysSet(schema, sheet).filter(({ part }) => isGroup(part));
  const numbers = summaryOf(schema, sheet, [...CHOSEN_ABOVE, ...groups.map(({ key }) => key)]);
  return html`<div class="compact-sheet">
    ${numbers && html`<p>${numbers}</p>`}
    ${groups.map(({ key, part, value }) => html`<p><b>${labelOf(key, part)}</b> ${describeValue(part, value)}</p>`)}
  </div>`;
}
