// A whole sheet in a few lines, drawn from the ruleset's schema, so that a misreading is seen.
import { gist, keysSet } from "../forms/gist.js";
import { isGroup, labelOf, spelled } from "../forms/schema.js";
import { html } from "../ui/html.js";

/** @import { Schema } from "../forms/schema.js" */

const CHOSEN_ABOVE = ["name", "side", "player", "wild_card"];

/**
 * @param {Schema} part
 * @param {any} value a table or a list
 * @returns {string}
 */
function inWords(part, value) {
  if (!Array.isArray(value)) return gist(part, value, []);
  const item = (/** @type {any} */ each) =>
    each instanceof Object
      ? `${each.name} (${gist(part.items ?? {}, each, ["name"])})`
      : spelled(each);
  return value.map(item).join(" · ");
}

/**
 * @param {Schema} schema
 * @param {Record<string, any>} sheet
 */
export function compactSheet(schema, sheet) {
  const groups = keysSet(schema, sheet).filter(({ part }) => isGroup(part));
  const numbers = gist(schema, sheet, [...CHOSEN_ABOVE, ...groups.map(({ key }) => key)]);
  return html`<div class="compact-sheet">
    ${numbers && html`<p>${numbers}</p>`}
    ${groups.map(({ key, part, value }) => html`<p><b>${labelOf(key, part)}</b> ${inWords(part, value)}</p>`)}
  </div>`;
}
