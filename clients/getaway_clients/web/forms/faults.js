// Finds the faults that belong to a part of a form, and words them for where they are shown.
import { html } from "../ui/html.js";
import { titled } from "../ui/words.js";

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
 * Returns a fault with its path, for showing elsewhere: "Weapons 1, damage: Fill this in."
 * @param {Wire.Fault} fault
 */
export function faultWithPlace(fault) {
  const place = fault.field.replace(/\[(\d+)\]/g, (_, at) => ` ${Number(at) + 1}`);
  return (place && `${titled(place.replaceAll(".", ", "))}: `) + faultSentence(fault);
}

/**
 * Lists a form's faults in its footer, since their fields may be scrolled out of view.
 * @param {Wire.Fault[]} faults
 */
export const faultList = (faults) =>
  faults.length > 0 &&
  html`<ul class="fault fault-list" tabindex="0" aria-label="Faults" aria-live="polite">
    ${faults.map((fault) => html`<li>${faultWithPlace(fault)}</li>`)}
  </ul>`;
