// The fields that hold a part of a scenario file, drawn from the ruleset's own forms.
import { SchemaForm } from "../../forms/schema-form.js";
import { h, html, typed } from "../../ui/html.js";
import { useTable } from "../context.js";
import { Field, ownField } from "../offers/fields.js";
import { actorNamed } from "../who.js";

/** @param {import("../offers/fields.js").FieldProps} props */
export function SheetField({ field, value, onChange, refusal }) {
  const { panels, rulebook } = useTable();
  if (!rulebook) return null;
  const place =
    refusal?.field?.startsWith(`${field.name}.`) && refusal.field.slice(field.name.length + 1);
  const fault = refusal && place ? { field: place, message: refusal.message } : null;

  if (field.type === "options")
    return h(SchemaForm, { schema: rulebook.options, value, onChange, fault });
  if (field.type === "scene") {
    const scene = rulebook.scenes.find(({ kind }) => kind === value.kind) ?? rulebook.scenes[0];
    const choices = rulebook.scenes.map(({ kind, label }) => ({ value: kind, label }));
    return html`${h(Field, {
      field: ownField({ name: "kind", label: "Kind of scene", type: "choice", choices }),
      value: value.kind,
      onChange: (kind) => onChange({ kind }),
      refusal,
    })}
    ${scene && h(SchemaForm, { key: scene.kind, schema: scene.schema, value, onChange, fault })}`;
  }

  const isCharacter = field.type === "character";
  const stock = isCharacter ? rulebook.stock_characters : rulebook.stock_vehicles;
  const schema = isCharacter ? rulebook.character : rulebook.vehicle;
  const names = panels.characters.map(({ name }) => name);
  const copy = (/** @type {Event} */ event) => {
    const sheet = stock[Number(typed(event))];
    let name = sheet?.name;
    for (let number = 2; actorNamed(panels, name); number++) name = `${sheet?.name} ${number}`;
    onChange({ ...sheet, name });
  };
  return html`${
    !actorNamed(panels, value.name) &&
    html`<label class="field">
      <span>Start from the stock</span>
      <select onChange=${copy}>
        <option disabled selected>Choose…</option>
        ${stock.map((sheet, at) => html`<option value=${at}>${sheet.name}</option>`)}
      </select>
    </label>`
  }
  ${h(SchemaForm, { schema, value, onChange, fault, names, peers: stock })}`;
}
