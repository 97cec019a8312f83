// Finds the faults that belong to a part of a form, and words them for where they are shown.
import { html } from "../ui/html.js";
import { titled } from "../ui/words.js";

/**
 * The faults at a place or inside it, with their places counted from there.
 * Letter case is ignored, because the server names a typed key by its stored spelling.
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
 * A fault as a sentence. Beside its field, it need not say where it is or whose.
 * @param {Wire.Fault} fault
 */
export function causeOf(fault) {
  const cause = withoutPlace(fault).replace(/ \(in ".*"\)$/, "");
  if (/^the key ".*" is missing$|^null is not |, not null$/.test(cause)) return "Fill this in.";
  return cause.charAt(0).toUpperCase() + cause.slice(1) + (/[.?]$/.test(cause) ? "" : ".");
}

/**
 * A fault away from its field: "Weapons 1, damage: Fill this in."
 * @param {Wire.Fault} fault
 */
export function accountOf(fault) {
  const place = fault.field.replace(/\[(\d+)\]/g, (_, at) => ` ${Number(at) + 1}`);
  return (place && `${titled(place.replaceAll(".", ", "))}: `) + causeOf(fault);
}

/**
 * Lists a form's faults in its footer, since their fields may be scrolled out of view.
 * @param {Wire.Fault[]} faults
 */
export const recap = (faults) =>
  faults.length > 0 &&
  html`<ul class="fault recap" tabindex="0" aria-label="Faults" aria-live="polite">
    ${faults.map((fault) => html`<li>${accountOf(fault)}</li>`)}
  </ul>`;
