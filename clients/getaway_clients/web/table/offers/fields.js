// Draws a control for each type of field that an offer can have.
import { Button } from "../../ui/button.js";
import { classes, h, html, inputChecked, inputValue, useId } from "../../ui/html.js";
import { percent } from "../../ui/words.js";
import { chance, otherOdds } from "./odds.js";

const MOST_IN_VIEW = 8; // More choices than this go in a drop-down.
const LONGEST_IN_COLUMN = 24; // A label with more letters than this needs a wider column.

/**
 * @typedef {object} FieldProps
 * @property {Wire.Field} field
 * @property {any} value
 * @property {(value: any) => void} onChange
 * @property {import("../../ui/http.js").Refusal | null} refusal
 * @property {"with-odds" | "in-columns"} [layout] of choices: a row each, or room for a chance
 */

/** @param {FieldProps} props */
function Choices({ field: { label, choices }, value, onChange, layout }) {
  const group = useId();
  // A lone choice is shown as text, so that the form still says what it acts on.
  if (choices.length === 1 && choices[0]?.value === value)
    return html`<p class="only-choice"><span>${label}</span> <b>${choices[0]?.label}</b></p>`;
  if (choices.length > MOST_IN_VIEW) {
    const pick = (/** @type {Event} */ event) =>
      onChange(choices[Number(inputValue(event))]?.value);
    return html`<label class="field">
      <span>${label}</span>
      <select value=${choices.findIndex((choice) => choice.value === value)} onChange=${pick}>
        ${choices.map((choice, at) => html`<option value=${at}>${choice.label}${choice.odds && ` · ${percent(choice.odds.success)}`}</option>`)}
      </select>
    </label>`;
  }
  const isWordy = choices.some((choice) => choice.label.length > LONGEST_IN_COLUMN);
  return html`<fieldset class="field">
    <legend>${label}</legend>
    <div class=${classes("choices", layout, isWordy && "wordy")}>
      ${choices.map(
        (choice) =>
          html`<label>
            <input type="radio" name=${group} checked=${choice.value === value} onChange=${() => onChange(choice.value)} />
            <span>${choice.label}${layout === "with-odds" && html`<small>${choice.odds && otherOdds(choice.odds)}</small>`}</span>
            ${choice.odds && chance(choice.odds)}
          </label>`,
      )}
    </div>
  </fieldset>`;
}

/** @param {FieldProps} props */
function Stepper({ field: { label, min, max }, value, onChange }) {
  const id = useId();
  /** @type {(name: string, picture: string, by: number) => unknown} */
  const step = (name, picture, by) =>
    h(Button, {
      label: `${name}: ${label}`,
      icon: picture,
      iconOnly: true,
      onClick: () =>
        onChange(Math.max(min ?? -Infinity, Math.min(max ?? Infinity, Number(value) + by))),
    });
  // Half-typed text, such as a lone minus, reads as "" and is left alone.
  const type = (/** @type {Event} */ event) =>
    onChange(inputValue(event) && Number(inputValue(event)));
  return html`<div class="field">
    <span><label for=${id}>${label}</label></span>
    <div class="stepper">
      ${step("Less", "minus", -1)}
      <input id=${id} type="number" required min=${min} max=${max} value=${value} onInput=${type} />
      ${step("More", "plus", 1)}
    </div>
  </div>`;
}

/**
 * Draws a field that holds a single value. `SheetField` draws those that hold an object.
 * @param {FieldProps} props
 * @returns {import("../../ui/html.js").Children}
 */
export function Field(props) {
  const { field, value, onChange } = props;
  // Selects a default text, such as "Circumstance", on focus, so that typing replaces it.
  const selectDefault = (/** @type {Event} */ event) =>
    value === field.default && /** @type {HTMLInputElement} */ (event.currentTarget).select();
  switch (field.type) {
    case "choice":
      return h(Choices, props);
    case "int":
      return h(Stepper, props);
    case "bool":
      return html`<label class="check">
        <input type="checkbox" checked=${value} onChange=${(/** @type {Event} */ event) => onChange(inputChecked(event))} />
        ${field.label}
        ${field.odds && html`<span class="flipped"><small>${value ? "without" : "with it"}</small> ${chance(field.odds)}</span>`}
      </label>`;
    case "text":
      return html`<label class="field">
        <span>${field.label}</span>
        <input value=${value} maxlength=${field.max ?? 2000} onFocus=${selectDefault} onInput=${(/** @type {Event} */ event) => onChange(inputValue(event))} />
      </label>`;
    default:
      return null;
  }
}

/**
 * Returns a field that the page adds itself, and that no offer has.
 * @param {Pick<Wire.Field, "name" | "label" | "type"> & Partial<Wire.Field>} field
 * @returns {Wire.Field}
 */
export const ownField = (field) => ({ default: "", choices: [], ...field });
