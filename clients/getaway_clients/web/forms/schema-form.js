// Draws a form for any part of a scenario from the ruleset's JSON Schema for it.
import { Button } from "../ui/button.js";
import { classes, h, html, useId, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { stylesheet } from "../ui/stylesheet.js";
import { Control, fieldNotes } from "./control.js";
import { faultsIn } from "./faults.js";
import { KeyPicker } from "./key-picker.js";
import { isBlank, isCommon, isGroup, isSet, isUsual, labelOf, shapeOf } from "./schema.js";

/** @import { Children } from "../ui/html.js" */
/** @import { Schema, Slot } from "./schema.js" */

await stylesheet("/static/forms/forms.css");

/**
 * Draws the form. `value` has the keys of a scenario file, and a key that is cleared becomes null.
 * With the characters' `names`, a crew is chosen from them and not typed. With `peers`, such as the
 * stock, the keys that few of those use are folded away.
 * @param {{
 *   schema: Schema, value: Record<string, any>, onChange: (value: Record<string, any>) => void,
 *   faults: Wire.Fault[], names?: string[], peers?: Record<string, any>[],
 * }} props
 */
export function SchemaForm(props) {
  if (isBlank(props.schema.properties)) return null;
  return html`<div class="schema-form">${h(Keys, { ...props, label: "" })}</div>`;
}

/**
 * @param {Slot} given
 * @returns {Children}
 */
function Part(given) {
  const slot = { ...given, schema: shapeOf(given.schema, given.names) };
  const { type, properties, prefixItems } = slot.schema;
  if (properties) return h(Group, slot, h(Keys, slot));
  if (type === "object") return h(Group, slot, h(Entries, slot));
  return type === "array" && !prefixItems ? h(Group, slot, h(List, slot)) : h(Control, slot);
}

/** @param {Slot & { children?: Children }} slot */
function Group(slot) {
  const { schema, label, bare, children } = slot;
  const id = useId();
  const faults = slot.faults.filter(({ field }) => field === "");
  return html`<fieldset class="slot field ${schema.type}-slot" aria-describedby=${id}>
    <legend class=${classes(bare && "unseen")}>${label}</legend>
    ${fieldNotes({ ...slot, faults }, id)}${children}
  </fieldset>`;
}

/** @param {Slot} slot */
function Keys({ schema, label, value, onChange, faults, names, peers }) {
  // Single values come before groups, so that they fill their rows.
  const keys = Object.entries(schema.properties ?? {}).sort(
    ([, a], [, b]) => Number(isGroup(a)) - Number(isGroup(b)),
  );
  // A key stays where it is while it is being filled in or cleared.
  const shown = useRef(new Set()).current;
  const [unfolded, setUnfolded] = useState(false);
  for (const [key, part] of keys) {
    const inUse = isSet(value?.[key], part) || faultsIn(faults, key).length > 0;
    if (isUsual(schema, key, peers) || (inUse && !unfolded)) shown.add(key);
  }
  const draw = (/** @type {[string, Schema]} */ [key, part]) =>
    h(Part, {
      key,
      schema: part,
      label: labelOf(key, part),
      value: value?.[key],
      onChange: (changed) => onChange({ ...value, [key]: changed }),
      required: schema.required?.includes(key),
      faults: faultsIn(faults, key),
      names,
      peers: peers?.flatMap((peer) => peer[key] ?? []),
    });
  const folded = keys.filter(([key]) => !shown.has(key));
  const toggle = (/** @type {ToggleEvent} */ event) => setUnfolded(event.newState === "open");
  return html`<div class="form-grid">${keys.filter(([key]) => shown.has(key)).map(draw)}</div>
    ${
      folded.length > 0 &&
      html`<details class="fold" open=${shown.size === 0} onToggle=${toggle}>
        <summary>
          <b>More<span class="unseen"> ${label}</span></b>
          <span class="muted">${folded.map(([key, part]) => labelOf(key, part)).join(", ")}</span>
        </summary>
        <div class="form-grid">${folded.map(draw)}</div>
      </details>`
    }`;
}

/**
 * Draws an object that maps names to values, whether its keys come from a list or are free.
 * @param {Slot} slot
 */
function Entries(slot) {
  const { propertyNames = {}, additionalProperties } = slot.schema;
  const part = { ...additionalProperties, title: undefined, description: undefined };
  const onChange = (/** @type {object} */ value) =>
    slot.onChange(Object.fromEntries(Object.entries(value).filter(([, each]) => each != null)));
  if (!propertyNames.enum) return h(FreeKeys, { ...slot, part, onChange });
  const properties = Object.fromEntries(propertyNames.enum.map((key) => [key, part]));
  return h(Keys, { ...slot, schema: { properties }, onChange });
}

/**
 * Shows the keys that are filled in or common, and a box that adds any other. A key whose value is
 * cleared leaves the object, but keeps its place in the form while that is open.
 * @param {Slot & { part: Schema }} slot `part` describes each value
 */
function FreeKeys({ schema, part, label, value, onChange, faults, peers = [] }) {
  const examples = schema.propertyNames?.examples ?? [];
  const shown = useRef(new Set(examples.filter((key) => isCommon(key, peers)))).current;
  for (const key of Object.keys(value ?? {})) shown.add(key);
  const [picked, setPicked] = useState({ key: "" });
  const grid = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const box = grid.current?.children[[...shown].indexOf(picked.key)];
    box?.querySelector("input")?.focus();
  }, [picked]);
  const draw = (/** @type {string} */ key) =>
    h(Part, {
      key,
      schema: part,
      label: labelOf(key, part),
      value: Object.hasOwn(value ?? {}, key) ? value[key] : null,
      onChange: (changed) => onChange({ ...value, [key]: changed }),
      faults: faultsIn(faults, key),
    });
  return html`<div class="form-grid" ref=${grid}>${[...shown].map(draw)}</div>
    ${h(KeyPicker, {
      label,
      known: [...shown, ...examples],
      offered: examples.filter((key) => !shown.has(key)),
      onPick(key) {
        shown.add(key);
        setPicked({ key });
      },
    })}`;
}

/** @param {Slot} slot */
function List({ schema: { items = {}, maxItems = Infinity, ...schema }, ...slot }) {
  /** @type {any[]} */
  const values = slot.value ?? schema.default ?? [];
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const focus = useRef("");
  useLayoutEffect(() => {
    const target = focus.current && list.current?.querySelector(focus.current);
    if (target instanceof HTMLElement) target.focus();
    focus.current = "";
  }, [values.length]);
  /** @type {(changed: any[], then: string) => void} */
  const change = (changed, then) => {
    focus.current = then;
    slot.onChange(changed);
  };
  const fresh = items.properties ? {} : null;
  const row = (/** @type {any} */ value, /** @type {number} */ at) => {
    const label = `${slot.label} ${at + 1}`;
    return html`<li class=${classes(items.properties && "boxed")}>
      ${h(Part, {
        ...slot,
        schema: { ...items, names: schema.names },
        label,
        faults: faultsIn(slot.faults, `[${at}]`),
        value,
        onChange: (changed) => slot.onChange(values.with(at, changed)),
        required: true,
        bare: true,
      })}
      ${h(Button, {
        key: values.length, // It is a new button after each removal, so a double click removes one.
        label: `Remove ${label}`,
        icon: "close",
        iconOnly: true,
        tone: "quiet",
        onClick: () => change(values.toSpliced(at, 1), ":scope > .button"),
      })}
    </li>`;
  };
  const add = () => change([...values, fresh], ":scope > ul > li:last-child :is(input, select)");
  return html`<div class="form-list" ref=${list}>
    ${values.length > 0 && html`<ul>${values.map(row)}</ul>`}
    <button type="button" class="button quiet" disabled=${values.length >= maxItems} onClick=${add}>
      + Add<span class="unseen"> to ${slot.label}</span>
    </button>
  </div>`;
}
