// Draws one labelled control for a single value, with its hint and its fault.
import { classes, html, inputChecked, inputValue, useId } from "../ui/html.js";
import { faultSentence } from "./faults.js";
import { choiceLabel, valueText } from "./schema.js";

/** @import { Slot } from "./schema.js" */

const LONGEST_LINE = 200; // A text that may be longer than this gets a text area.

/**
 * Returns whether all of a text's examples are short, such as "d8", so that a narrow box will do.
 * @param {Slot["schema"]} schema
 */
const isShort = ({ examples }) => examples?.every(({ length }) => length <= 6);

/**
 * Draws the faults and the schema's description that go with a control or a group.
 * @param {Slot} slot
 * @param {string} id
 */
export function fieldNotes({ schema, faults }, id) {
  return html`<div id=${id} class="remarks">
    ${faults.map((fault) => html`<p class="fault" role="alert">${faultSentence(fault)}</p>`)}
    ${schema.description && html`<p class="muted">${schema.description}</p>`}
  </div>`;
}

/**
 * @param {Slot} slot
 * @param {any[]} listed
 * @param {object} shared
 */
function dropDown({ schema, value, onChange, required }, listed, shared) {
  const chosen = value ?? schema.default;
  // A value that is not among the choices is added to them, so that its fault makes sense.
  const choices = chosen == null || listed.includes(chosen) ? listed : [...listed, chosen];
  const pick = (/** @type {Event} */ event) => onChange(choices[Number(inputValue(event))] ?? null);
  const clearable = !required && schema.default == null;
  return html`<select ...${shared} value=${choices.indexOf(chosen)} onChange=${pick}>
    ${(clearable || chosen == null) && html`<option value="-1">${required ? "Choose…" : "—"}</option>`}
    ${choices.map((choice, at) => html`<option value=${at}>${schema.names ? choice : choiceLabel(choice)}</option>`)}
  </select>`;
}

/**
 * Draws a text box. Text and numbers are sent as typed, because the server parses them.
 * @param {Slot} slot
 * @param {{ id: string }} shared
 */
function box({ schema, value, onChange, required }, shared) {
  const example = schema.examples && (required || !isShort(schema)) && `e.g. ${schema.examples[0]}`;
  const pattern = schema.prefixItems?.map(() => "…");
  const typing = {
    ...shared,
    value: valueText(value),
    placeholder: valueText(schema.default ?? (example || pattern)),
    onInput: (/** @type {Event} */ event) => onChange(inputValue(event) || null),
  };
  // A phone's number pad has no minus sign and no brackets, so only a plain count gets it. A number
  // with no default is one that a sheet prints, perhaps as "7 (1)".
  const isCount =
    schema.type === "integer" && (schema.minimum ?? -1) >= 0 && schema.default != null;
  if ((schema.maxLength ?? 0) > LONGEST_LINE) return html`<textarea ...${typing} rows="2" />`;
  const list = schema.examples && `${shared.id}-examples`;
  return html`<input ...${typing} list=${list} inputmode=${isCount ? "numeric" : undefined} autocomplete="off" />
    ${list && html`<datalist id=${list}>${schema.examples?.map((each) => html`<option value=${each} />`)}</datalist>`}`;
}

/** @param {Slot} slot */
export function Control(slot) {
  const { schema, label, value, onChange, faults, required, bare } = slot;
  const id = useId();
  const shared = {
    id,
    "aria-invalid": faults.length > 0,
    "aria-required": required,
    "aria-describedby": `${id}-remarks`,
  };
  const isSwitch = schema.type === "boolean";
  if (isSwitch && schema.default !== null) {
    const flip = (/** @type {Event} */ event) => onChange(inputChecked(event));
    return html`<div class="slot switch">
      <label class="check">
        <input ...${shared} type="checkbox" checked=${value ?? schema.default} onChange=${flip} />
        ${label}
      </label>
      ${fieldNotes(slot, `${id}-remarks`)}
    </div>`;
  }
  const choices = isSwitch ? [true, false] : schema.enum;
  const isText = !choices && schema.type === "string" && !isShort(schema);
  const size = isText && (schema.maxLength ?? 0) > LONGEST_LINE ? "whole" : isText && "text";
  return html`<div class=${classes("slot field", size, (schema.description || choices || schema.prefixItems) && "broad")}>
    <span class=${classes(bare && "unseen")}><label for=${id}>${label}</label></span>
    ${choices ? dropDown(slot, choices, shared) : box(slot, shared)}
    ${fieldNotes(slot, `${id}-remarks`)}
  </div>`;
}
