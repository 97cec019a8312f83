// Reading the JSON Schemas with which a ruleset describes its sheets, scenes and options.
import { titled } from "../ui/words.js";

const FEW_KEYS = 5; // a form with no more than these folds none away
const USUAL_SHARE = 1 / 3;
const CASTING = ["side", "player"]; // no stock has them, and every chase needs them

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
 * @property {any[]} [peers] what other sheets hold in this place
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
 * Whether a value says more than its default would.
 * @param {unknown} value
 * @param {Schema} schema
 */
export const isSet = (value, schema) => !isBlank(value) && value !== schema.default;

/** @param {Schema} schema */
export const isGroup = (schema) => ["object", "array"].includes(shapeOf(schema).type ?? "");

/**
 * Whether a key is in view before it is filled in. With no peers to go by, the rare keys are
 * those that are blank unless somebody says otherwise.
 * @param {Schema} form
 * @param {string} key
 * @param {any[]} [peers]
 */
export function isUsual({ properties = {}, required = [] }, key, peers) {
  const { default: usual, names, type, items } = shapeOf(properties[key] ?? {});
  if (Object.keys(properties).length <= FEW_KEYS || [...required, ...CASTING].includes(key))
    return true;
  if (names || type === "object" || items?.properties) return true;
  if (!peers?.length) return !isBlank(usual);
  return peers.filter((peer) => key in peer).length >= peers.length * USUAL_SHARE;
}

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
  if (/^the key ".*" is missing$|^null is not |, not null$/.test(cause)) return "Fill this in.";
  return cause.charAt(0).toUpperCase() + cause.slice(1) + (/[.?]$/.test(cause) ? "" : ".");
}

/**
 * A fault away from its field: "Weapons 1, damage: Fill this in."
 * @param {Fault} fault
 */
export function accountOf(fault) {
  const place = fault.field.replace(/\[(\d+)\]/g, (_, at) => ` ${Number(at) + 1}`);
  return (place && `${titled(place.replaceAll(".", ", "))}: `) + causeOf(fault);
}
