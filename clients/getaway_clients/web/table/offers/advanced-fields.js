// Draws the collapsible section that holds a form's advanced fields.
import { html } from "../../ui/html.js";
import { signed } from "../../ui/words.js";

const MOST_NAMED = 3; // The summary names this many fields when none is changed.

/**
 * Returns a label up to its colon: "Wild Attack: +2 in melee" gives "Wild Attack".
 * @param {string} label
 */
const brief = (label) => label.split(": ")[0];

/**
 * @param {Wire.Field} field
 * @param {any} value
 */
function format({ type, label, choices, min }, value) {
  if (type === "bool") return value ? brief(label) : `${brief(label)}: no`;
  const choice = choices.find((each) => each.value === value);
  const isSigned = type === "int" && value !== "" && (min ?? 0) < 0;
  return `${brief(label)}: ${choice ? brief(choice.label) : isSigned ? signed(value) : value}`;
}

/**
 * Draws the section. Its summary names each changed value, so that closing it hides nothing that
 * will be sent.
 * @param {{
 *   fields: Wire.Field[],
 *   values: import("../state/context.js").Values,
 *   open: boolean,
 *   onToggle: (open: boolean) => void,
 *   children?: import("../../ui/html.js").Children,
 * }} props
 */
export function AdvancedFields({ fields, values, open, onToggle, children }) {
  const changed = fields.filter((field) => values[field.name] !== field.default);
  const names = fields.map(({ label }) => brief(label));
  const contents = [...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? ["…"] : [])];
  const toggled = (/** @type {Event} */ event) =>
    onToggle(/** @type {HTMLDetailsElement} */ (event.currentTarget).open);
  // Open the section when a field in it is invalid, so that the browser can point at the field.
  const reveal = (/** @type {Event} */ event) => {
    /** @type {HTMLDetailsElement} */ (event.currentTarget).open = true;
  };
  return html`<details class="advanced" open=${open} onToggle=${toggled} onInvalidCapture=${reveal}>
    <summary>
      <b>More options</b>
      ${changed.map((field) => html`<span class="chip">${format(field, values[field.name])}</span>`)}
      ${!changed.length && html`<small>${contents.join(" · ")}</small>`}
    </summary>
    <div class="stack">${children}</div>
  </details>`;
}
