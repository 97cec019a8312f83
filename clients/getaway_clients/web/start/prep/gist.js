import { isSet, labelOf, shapeOf, spelled } from "../../forms/schema.js";

/** @import { Schema } from "../../forms/schema.js" */

const SHOWN_ELSEWHERE = ["name", "side", "player", "secrecy", "notes", "kind"];

/**
 * What sets a sheet apart from a blank one, in a line: "90 mph, Toughness 12, Roof gun".
 * @param {Schema} schema
 * @param {Record<string, any>} sheet
 * @returns {string}
 */
export function gist({ properties }, sheet) {
  const told = Object.keys(properties ?? sheet).map((key) => {
    const [value, part] = [sheet[key], shapeOf(properties?.[key] ?? {})];
    if (SHOWN_ELSEWHERE.includes(key) || !isSet(value, part)) return "";
    if (Array.isArray(value))
      return value
        .flatMap((each) => (each instanceof Object ? each.name : each) ?? [])
        .map(spelled)
        .join(", ");
    if (value instanceof Object) return gist(part, value);
    if (typeof value === "boolean") return value ? labelOf(key, part) : "";
    return key === "top_speed" ? value : `${labelOf(key, part)}\u00a0${value}`;
  });
  return told.filter(Boolean).join(", ");
}
