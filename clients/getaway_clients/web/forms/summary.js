// Summarises a sheet in a few words, leaving out the keys that are at their defaults.
import { choiceLabel, isSet, labelOf, shapeOf, valueText } from "./schema.js";

/** @import { Schema } from "./schema.js" */

const SHOWN_ELSEWHERE = ["name", "side", "player", "secrecy", "notes", "kind"];

/**
 * Returns the keys that differ from their defaults, in the schema's order.
 * @param {Schema} schema
 * @param {Record<string, any>} sheet
 * @param {string[]} [skipped]
 */
export const keysSet = ({ properties }, sheet, skipped = []) =>
  Object.keys(properties ?? sheet)
    .map((key) => ({ key, value: sheet[key], part: shapeOf(properties?.[key] ?? {}) }))
    .filter(({ key, value, part }) => !skipped.includes(key) && isSet(value, part));

/**
 * Returns a sheet as one line: "90 mph, Toughness 12, Roof gun".
 * @param {Schema} schema
 * @param {Record<string, any>} sheet
 * @param {string[]} [skipped] keys to leave out
 * @returns {string}
 */
export function summaryOf(schema, sheet, skipped = SHOWN_ELSEWHERE) {
  const parts = keysSet(schema, sheet, skipped).map(({ key, value, part }) => {
    if (part.prefixItems) return `${labelOf(key, part)}\u00a0${valueText(value)}`;
    if (Array.isArray(value))
      return value
        .flatMap((each) => (each instanceof Object ? each.name : each) ?? [])
        .map(choiceLabel)
        .join(", ");
    if (value instanceof Object) return summaryOf(part, value, []);
    if (typeof value === "boolean") return value ? labelOf(key, part) : "";
    return key === "top_speed" ? value : `${labelOf(key, part)}\u00a0${value}`;
  });
  return parts.filter(Boolean).join(", ");
}
