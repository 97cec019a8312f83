// Reading the JSON Schemas with which a ruleset describes its sheets, scenes and options.
import { titled } from "../ui/words.js";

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
 */
/** @typedef {{ field: string, message: string }} Fault */
/**
 * One value in a form, however deep.
 * @typedef {object} Slot
 * @property {Schema} schema
 * @property {string} label
 * @property {string} place as a fault names it: "weapons[0].damage"
 * @property {any} value
 * @property {(value: any) => void} onChange with null once it is cleared
 * @property {Fault | null} fault the whole form's
 * @property {string[]} [names]
 * @property {boolean} [required]
 * @property {boolean} [bare] its label is for screen readers alone
 */

/**
 * What to draw for a schema: without its null, and with names as a choice where they are known.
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
 * "way-out" reads as "Way out", but "d8" and a name stay as they are.
 * @param {unknown} choice
 */
export function spelled(choice) {
  if (typeof choice === "boolean") return choice ? "Yes" : "No";
  return /^[a-z][a-z_ -]+$/.test(`${choice}`) ? titled(`${choice}`) : `${choice}`;
}

/** @param {unknown} value */
export const isBlank = (value) =>
  value == null || value === "" || (value instanceof Object && Object.keys(value).length === 0);

/**
 * @param {string} place
 * @param {string} key
 */
export const within = (place, key) => (place ? `${place}.${key}` : key);

/**
 * Whether the fault is at this place or somewhere inside it.
 * @param {Fault | null} fault
 * @param {string} place
 */
export const touches = (fault, place) =>
  [".", "["].some((mark) => `${fault?.field}.`.startsWith(place + mark));

/**
 * A fault as a sentence. Beside its field, it need not say where it is or whose.
 * @param {Fault} fault
 */
export function causeOf({ field, message }) {
  const at = message.indexOf(`${field}: `);
  const cause = message.slice(at < 0 ? 0 : at + field.length + 2).replace(/ \(in ".*"\)$/, "");
  if (/^the key ".*" is missing$/.test(cause)) return "Fill this in.";
  return cause.charAt(0).toUpperCase() + cause.slice(1) + (/[.?]$/.test(cause) ? "" : ".");
}
