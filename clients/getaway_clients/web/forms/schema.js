// Reads the JSON Schemas with which a ruleset describes its sheets, scenes and options.
import { titled } from "../ui/words.js";

const FEW_KEYS = 5; // A form with no more keys than this shows them all.
const USUAL_SHARE = 1 / 3;
// These keys stay in view though little of the stock has them, because most real sheets or
// opponents do.
const IN_VIEW = [
  "count",
  "side",
  "player",
  "wild_card",
  "toughness",
  "parry",
  "edges",
  "hindrances",
  "rof",
];

/**
 * @typedef {object} Schema
 * @property {string} [type]
 * @property {string} [title]
 * @property {string} [description]
 * @property {any} [default]
 * @property {any[]} [enum]
 * @property {string[]} [examples]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [maxLength]
 * @property {number} [maxItems]
 * @property {Schema[]} [anyOf]
 * @property {Schema} [items]
 * @property {Schema[]} [prefixItems]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema} [propertyNames]
 * @property {Schema} [additionalProperties]
 * @property {"characters"} [names] it holds the names of these
 * @property {string} [refers_to] it holds the name of an entry in this list of the scene
 */
/**
 * A slot is one value in a form, at any depth.
 * @typedef {object} Slot
 * @property {Schema} schema
 * @property {string} label
 * @property {any} value
 * @property {(value: any) => void} onChange with null once it is cleared
 * @property {Wire.Fault[]} faults those in it, with their places counted from it
 * @property {string[]} [names]
 * @property {any[]} [peers] what other sheets hold in this place
 * @property {boolean} [required]
 * @property {boolean} [bare] its label is for screen readers alone
 */

/**
 * Returns the schema to draw: without its null option, and with `names` as choices if it takes
 * them.
 * @param {Schema} schema
 * @param {string[]} [names]
 * @returns {Schema}
 */
export function shapeOf({ anyOf, ...own }, names) {
  const shape = { ...anyOf?.find(({ type }) => type !== "null"), ...own };
  if (!shape.names || !names) return shape;
  return shape.type === "array" ? { ...shape, items: { enum: names } } : { ...shape, enum: names };
}

/**
 * @param {string} key
 * @param {Schema} schema
 */
export const labelOf = (key, schema) => shapeOf(schema).title ?? titled(key);

/**
 * Returns a choice's label: "way-out" becomes "Way out", but "d8" and a name stay as they are.
 * @param {unknown} choice
 */
export function choiceLabel(choice) {
  if (typeof choice === "boolean") return choice ? "Yes" : "No";
  return /^[a-z][a-z_ -]+$/.test(`${choice}`) ? titled(`${choice}`) : `${choice}`;
}

/** @param {unknown} value */
export const isBlank = (value) =>
  value == null || value === "" || (value instanceof Object && Object.keys(value).length === 0);

/**
 * Returns whether a value is filled in and differs from its default.
 * @param {unknown} value
 * @param {Schema} schema
 */
export const isSet = (value, schema) => !isBlank(value) && value !== schema.default;

/** @param {Schema} schema */
export function isGroup(schema) {
  const { type, prefixItems } = shapeOf(schema);
  return type === "object" || (type === "array" && !prefixItems);
}

/**
 * Returns a value as it would be typed. A list of a fixed length is one text, as in "12/24/48".
 * @param {unknown} value
 */
export const valueText = (value) => (Array.isArray(value) ? value.join("/") : `${value ?? ""}`);

/**
 * Returns whether a key is in view before it is filled in. With no peers to compare with, a key is
 * folded away if its default is blank.
 * @param {Schema} form
 * @param {string} key
 * @param {any[]} [peers]
 */
export function isUsual({ properties = {}, required = [] }, key, peers) {
  const { default: usual, names, type, items } = shapeOf(properties[key] ?? {});
  if (Object.keys(properties).length <= FEW_KEYS || [...required, ...IN_VIEW].includes(key))
    return true;
  if (names || items?.properties) return true;
  if (!peers?.length) return type === "object" || !isBlank(usual);
  return isCommon(key, peers);
}

/**
 * Returns whether enough of the peers have a key for it to be in view on every sheet.
 * @param {string} key
 * @param {any[]} peers
 */
export const isCommon = (key, peers) =>
  peers.length > 0 && peers.filter((peer) => key in peer).length >= peers.length * USUAL_SHARE;
