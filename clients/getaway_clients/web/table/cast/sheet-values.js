// Draws a sheet's values. A sheet is the ruleset's own, so this goes by its shape and its schema.
import { choiceLabel, labelOf, shapeOf } from "../../forms/schema.js";
import { html } from "../../ui/html.js";

/** @import { Schema } from "../../forms/schema.js" */

/** @param {unknown} value */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {any} value */
const isEmpty = (value) =>
  value === null || value === "" || (typeof value === "object" && !Object.keys(value).length);

/**
 * Returns a value as text. A list of numbers is written like a weapon's range: 12/24/48.
 * @param {unknown} value
 * @param {Schema} schema
 * @returns {string}
 */
function describeValue(value, schema) {
  if (Array.isArray(value)) {
    const parts = value.map((each) => describeValue(each, shapeOf(schema.items ?? {})));
    return parts.join(typeof value[0] === "number" ? "/" : ", ");
  }
  return schema.enum || typeof value === "boolean" ? choiceLabel(value) : `${value}`;
}

/**
 * Returns the keys that are neither empty nor omitted, each with its label and schema.
 * @param {Record<string, any>} record
 * @param {Schema} schema
 * @param {(value: unknown, usual: unknown) => boolean} isOmitted
 */
const rowsOf = (record, schema, isOmitted) =>
  Object.entries(record)
    .map(([key, value]) => {
      const own = shapeOf(schema.properties?.[key] ?? {});
      return { key, value, own, label: labelOf(key, own) };
    })
    .filter(({ value, own }) => !isEmpty(value) && !isOmitted(value, own.default));

/**
 * Draws one entry of a list, such as a weapon, with only what differs from the defaults.
 * @param {Record<string, any>} entry
 * @param {Schema} schema
 */
function entryLine({ name, ...rest }, schema) {
  return html`<li>
    <b>${name}</b>
    ${rowsOf(rest, schema, (value, usual) => value === usual).map(({ label, value, own }) =>
      value === true
        ? html` <span>${label}</span>`
        : html` <span><small>${label}</small> ${describeValue(value, own)}</span>`,
    )}
  </li>`;
}

/**
 * @param {any} value
 * @param {Schema} schema
 */
function drawn(value, schema) {
  if (isRecord(value)) {
    return html`<dl class="columns">
      ${rowsOf(value, schema, () => false).map(
        (row) =>
          html`<div><dt>${row.label}</dt><dd>${describeValue(row.value, row.own)}</dd></div>`,
      )}
    </dl>`;
  }
  if (Array.isArray(value) && isRecord(value[0])) {
    const each = shapeOf(schema.items ?? {});
    return html`<ul class="entries">${value.map((entry) => entryLine(entry, each))}</ul>`;
  }
  return describeValue(value, schema);
}

/**
 * Draws a sheet's single values first, and then its objects and lists.
 * @param {{ sheet: Record<string, any>, schema: Schema }} props
 */
export function SheetValues({ sheet, schema }) {
  const isBlock = (/** @type {any} */ value) => isRecord(value) || isRecord(value?.[0]);
  const rows = rowsOf(sheet, schema, (value, usual) => !value && value === usual);
  return html`<dl class="sheet">
    ${rows
      .toSorted((a, b) => Number(isBlock(a.value)) - Number(isBlock(b.value)))
      .map(
        ({ label, value, own }) =>
          html`<div class=${isBlock(value) ? "block" : undefined}><dt>${label}</dt><dd>${drawn(value, own)}</dd></div>`,
      )}
  </dl>`;
}
