// A short form for any part of a scenario, drawn from the ruleset's JSON Schema for it.
import { Button } from "../ui/button.js";
import { classes, h, html, useId, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { Control, remarks } from "./control.js";
import { isBlank, isGroup, isSet, isUsual, labelOf, shapeOf, touches, within } from "./schema.js";
import { stylesheet } from "./stylesheet.js";

/** @import { Children } from "../ui/html.js" */
/** @import { Fault, Schema, Slot } from "./schema.js" */

await stylesheet("/static/forms/forms.css");

/**
 * `value` has the keys of a scenario file, and a key that is cleared becomes null.
 * With the characters' `names`, a crew is chosen from them and not typed.
 * With `peers`, such as the stock, the keys that few of those use are folded away.
 * @param {{
 *   schema: Schema, value: Record<string, any>, onChange: (value: Record<string, any>) => void,
 *   fault: Fault | null, names?: string[], peers?: Record<string, any>[],
 * }} props
 */
export function SchemaForm(props) {
  if (isBlank(props.schema.properties)) return null;
  return html`<div class="schema-form">${h(Keys, { ...props, label: "", place: "" })}</div>`;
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
  if (prefixItems) return h(Group, slot, h(Tuple, slot));
  return type === "array" ? h(Group, slot, h(List, slot)) : h(Control, slot);
}

/** @param {Slot & { children?: Children }} slot */
function Group(slot) {
  const { schema, label, bare, children } = slot;
  const id = useId();
  const shape = schema.prefixItems ? "tuple" : schema.type;
  return html`<fieldset class="slot field ${shape}-slot" aria-describedby=${id}>
    <legend class=${classes(bare && "unseen")}>${label}</legend>
    ${schema.prefixItems ? [children, remarks(slot, id)] : [remarks(slot, id), children]}
  </fieldset>`;
}

/** @param {Slot} slot */
function Keys({ schema, label, place, value, onChange, fault, names, peers }) {
  // Single values first, so that they fill their rows.
  const keys = Object.entries(schema.properties ?? {}).sort(
    ([, a], [, b]) => Number(isGroup(a)) - Number(isGroup(b)),
  );
  // A key stays where it is while it is being filled in or cleared.
  const shown = useRef(new Set()).current;
  const [unfolded, setUnfolded] = useState(false);
  for (const [key, part] of keys) {
    const inUse = isSet(value?.[key], part) || touches(fault, within(place, key));
    if (isUsual(schema, key, peers) || (inUse && !unfolded)) shown.add(key);
  }
  const draw = (/** @type {[string, Schema]} */ [key, part]) =>
    h(Part, {
      key,
      schema: part,
      label: labelOf(key, part),
      place: within(place, key),
      value: value?.[key],
      onChange: (changed) => onChange({ ...value, [key]: changed }),
      required: schema.required?.includes(key),
      fault,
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
 * A table whose keys come from a list is drawn as a sheet. Any other is a list of pairs.
 * @param {Slot} slot
 */
function Entries(slot) {
  const { propertyNames = {}, additionalProperties: each = {} } = slot.schema;
  const keep = (/** @type {[string, unknown][]} */ pairs) =>
    slot.onChange(Object.fromEntries(pairs.filter(([, value]) => value != null)));
  if (propertyNames.enum) {
    const part = { ...each, title: undefined, description: undefined };
    const properties = Object.fromEntries(propertyNames.enum.map((key) => [key, part]));
    const onChange = (/** @type {object} */ value) => keep(Object.entries(value));
    return h(Keys, { ...slot, schema: { properties }, onChange });
  }
  return h(Pairs, { ...slot, onChange: keep });
}

/**
 * Half-typed pairs cannot be kept in an object, so they are kept here.
 * @param {Slot} slot
 */
function Pairs(slot) {
  const { propertyNames, additionalProperties = {} } = slot.schema;
  const [pairs, setPairs] = useState(() => Object.entries(slot.value ?? {}));
  const prefixItems = [{ type: "string", title: "Name", ...propertyNames }, additionalProperties];
  const onChange = (/** @type {[string, unknown][]} */ changed) => {
    setPairs(changed);
    slot.onChange(changed.filter((pair) => pair?.[0]));
  };
  return h(List, { ...slot, schema: { items: { prefixItems } }, value: pairs, onChange });
}

/** @param {Slot} slot */
function Tuple({ schema: { prefixItems = [], default: usual }, ...slot }) {
  const values = prefixItems.map((_, at) => (slot.value ?? usual)?.[at] ?? null);
  return html`<div class="tuple">
    ${prefixItems.map((schema, at) =>
      h(Part, {
        ...slot,
        schema,
        label: `${slot.label}: ${schema.title ?? `${at + 1} of ${values.length}`}`,
        place: `${slot.place}[${at}]`,
        value: values[at],
        bare: true,
        onChange(value) {
          const changed = values.with(at, value);
          slot.onChange(changed.every(isBlank) ? null : changed);
        },
      }),
    )}
  </div>`;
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
        place: `${slot.place}[${at}]`,
        value,
        onChange: (changed) => slot.onChange(values.with(at, changed)),
        required: true,
        bare: true,
      })}
      ${h(Button, {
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
