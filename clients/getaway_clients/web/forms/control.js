// One labelled control for a single value, with its hint and its fault.
import { classes, html, ticked, typed, useId } from "../ui/html.js";
import { causeOf } from "./faults.js";
import { spelled, written } from "./schema.js";

/** @import { Slot } from "./schema.js" */

const LONGEST_LINE = 200; // a text that may be longer keeps its line breaks

/**
 * A text as short as a die needs no more room than a number.
 * @param {Slot["schema"]} schema
 */
const isShort = ({ examples }) => examples?.every(({ length }) => length <= 6);

/**
 * What goes with a control or a group: the faults to show there, and the schema's description.
 * @param {Slot} slot
 * @param {string} id
 */
export function remarks({ schema, faults }, id) {
  return html`<div id=${id} class="remarks">
    ${faults.map((fault) => html`<p class="fault" role="alert">${causeOf(fault)}</p>`)}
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
  // A value that is not among the choices is shown as it is, for its fault to make sense.
  const choices = chosen == null || listed.includes(chosen) ? listed : [...listed, chosen];
  const pick = (/** @type {Event} */ event) => onChange(choices[Number(typed(event))] ?? null);
  const clearable = !required && schema.default == null;
  return html`<select ...${shared} value=${choices.indexOf(chosen)} onChange=${pick}>
    ${(clearable || chosen == null) && html`<option value="-1">${required ? "Choose…" : "—"}</option>`}
    ${choices.map((choice, at) => html`<option value=${at}>${schema.names ? choice : spelled(choice)}</option>`)}
  </select>`;
}

/**
 * Text and numbers go to the server as they were typed. It knows every way to spell them.
 * @param {Slot} slot
 * @param {{ id: string }} shared
 */
function box({ schema, value, onChange, required }, shared) {
  const example = schema.examples && (required || !isShort(schema)) && `e.g. ${schema.examples[0]}`;
  const pattern = schema.prefixItems?.map(() => "…");
  const typing = {
    ...shared,
    value: written(value),
    placeholder: written(schema.default ?? (example || pattern)),
    onInput: (/** @type {Event} */ event) => onChange(typed(event) || null),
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
    const flip = (/** @type {Event} */ event) => onChange(ticked(event));
    return html`<div class="slot switch">
      <label class="check">
        <input ...${shared} type="checkbox" checked=${value ?? schema.default} onChange=${flip} />
        ${label}
      </label>
      ${remarks(slot, `${id}-remarks`)}
    </div>`;
  }
  const choices = isSwitch ? [true, false] : schema.enum;
  const isText = !choices && schema.type === "string" && !isShort(schema);
  const size = isText && (schema.maxLength ?? 0) > LONGEST_LINE ? "whole" : isText && "text";
  return html`<div class=${classes("slot field", size, (schema.description || choices || schema.prefixItems) && "broad")}>
    <span class=${classes(bare && "unseen")}><label for=${id}>${label}</label></span>
    ${choices ? dropDown(slot, choices, shared) : box(slot, shared)}
    ${remarks(slot, `${id}-remarks`)}
  </div>`;
}
