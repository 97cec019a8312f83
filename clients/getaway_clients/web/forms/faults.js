// Finds the faults that belong to a part of a form, and words them for where they are shown.
import { html } from "../ui/html.js";
import { labelOf, shapeOf } from "./schema.js";

/** @import { Schema } from "./schema.js" */

/**
 * Returns the faults at or inside `place`, with their paths made relative to it. Letter case is
 * ignored, because the server names a typed key by its stored spelling.
 * @param {Wire.Fault[]} faults
 * @param {string} place
 * @returns {Wire.Fault[]}
 */
export function faultsIn(faults, place) {
  const start = place.toLowerCase();
  return faults
    .filter(({ field }) =>
      [".", "["].some((mark) => `${field}.`.toLowerCase().startsWith(start + mark)),
    )
    .map(({ field, message }) => ({
      field: field.slice(place.length).replace(/^\./, ""),
      message: withoutPlace({ field, message }),
    }));
}

/** @param {Wire.Fault} fault */
const withoutPlace = ({ field, message }) =>
  message.startsWith(`${field}: `) ? message.slice(field.length + 2) : message;

/**
 * Returns a fault as a sentence without its path, for showing beside its field.
 * @param {Wire.Fault} fault
 */
export function faultSentence(fault) {
  const cause = withoutPlace(fault).replace(/ \(in ".*"\)$/, "");
  if (/^the key ".*" is missing$|^null is not |, not null$/.test(cause)) return "Fill this in.";
  return cause.charAt(0).toUpperCase() + cause.slice(1) + (/[.?]$/.test(cause) ? "" : ".");
}

/**
 * Returns a path in the labels of its form: "weapons[0].ap" becomes "Weapons 1, AP".
 * @param {string} path
 * @param {Schema} form
 */
function placeLabel(path, form) {
  /** @type {string[]} */
  const labels = [];
  let schema = shapeOf(form);
  for (const [, at, key = ""] of path.matchAll(/\[(\d+)\]|([^.[]+)/g)) {
    const part = (at ? schema.items : schema.properties?.[key]) ?? {};
    labels.push(at ? `${labels.pop()} ${Number(at) + 1}` : labelOf(key, part));
    schema = shapeOf(part);
  }
  return labels.join(", ");
}

/**
 * Returns a fault with its place, for showing elsewhere: "Weapons 1, Damage: Fill this in."
 * @param {Wire.Fault} fault
 * @param {Schema} [form] the schema that its path starts from
 */
export function faultWithPlace(fault, form = {}) {
  const place = placeLabel(fault.field, form);
  return (place && `${place}: `) + faultSentence(fault);
}

/**
 * Lists a form's faults in its footer, since their fields may be scrolled out of view.
 * @param {Wire.Fault[]} faults
 * @param {Schema} [form]
 */
export const faultList = (faults, form) =>
  faults.length > 0 &&
  html`<ul class="fault fault-list" tabindex="0" aria-label="Faults" aria-live="polite">
    ${faults.map((fault) => html`<li>${faultWithPlace(fault, form)}</li>`)}
  </ul>`;
