// Draws the fields that hold a part of a scenario file, from the ruleset's schemas.
import { faultsIn } from "../../forms/faults.js";
import { withKind } from "../../forms/scene-kinds.js";
import { isBlank } from "../../forms/schema.js";
import { SchemaForm } from "../../forms/schema-form.js";
import { LibraryPicker } from "../../shared/library/picker.js";
import { freeName } from "../../shared/names.js";
import { Button } from "../../ui/button.js";
import { FileButton } from "../../ui/file-button.js";
import { h, html, useRef } from "../../ui/html.js";
import { useTable } from "../state/context.js";
import { actorNamed } from "../state/selectors.js";
import { Field, ownField } from "./fields.js";
import { FromSheets } from "./from-sheets.js";
import { NewCrew } from "./new-crew.js";
import { NewerSheet } from "./newer-sheet.js";
import { StockPicker } from "./stock-picker.js";

/** @import { Values } from "../state/context.js" */

// These keys say who a newcomer is in the scene. What the GM has chosen for them outlasts a pick
// from the stock, which replaces the rest.
const STAGING = [
  "name",
  "side",
  "secrecy",
  "player",
  "driver",
  "passengers",
  "crew",
  "wounds",
  "notes",
  "count",
];

/** @param {import("./fields.js").FieldProps} props */
export function SheetField({ field, value, onChange, refusal }) {
  const { panels, rulebook, viewpoint, open } = useTable();
  // This is decided once, on opening, because a new actor may later be given a name that is in use.
  const isNew = useRef(!actorNamed(panels, value.name)).current;
  const copied = useRef(/** @type {Values} */ ({}));
  const otherKinds = useRef(/** @type {Record<string, Values>} */ ({}));
  if (!rulebook) return null;
  const faults = faultsIn(refusal?.faults ?? [], field.name);

  if (field.type === "options")
    return h(SchemaForm, { schema: rulebook.options, value, onChange, faults });
  if (field.type === "scene") {
    const scene = rulebook.scenes.find(({ kind }) => kind === value.kind) ?? rulebook.scenes[0];
    const choices = rulebook.scenes.map(({ kind, label }) => ({ value: kind, label }));
    return html`${h(Field, {
      field: ownField({ name: "kind", label: "Kind of scene", type: "choice", choices }),
      value: value.kind,
      onChange(kind) {
        const chosen = rulebook.scenes.find((each) => each.kind === kind);
        if (!chosen) return;
        const switched = withKind({ scene: value, setAside: otherKinds.current }, chosen);
        otherKinds.current = switched.setAside;
        onChange(switched.scene);
      },
      refusal,
    })}
    ${scene && h(SchemaForm, { key: scene.kind, schema: scene.schema, value, onChange, faults })}`;
  }

  const isCharacter = field.type === "character";
  const stock = isCharacter ? rulebook.stock_characters : rulebook.stock_vehicles;
  const form = isCharacter ? rulebook.character : rulebook.vehicle;
  // Only a newcomer has wounds to start with. Anybody else's are changed by a click on them.
  const { wounds: _wounds, lasting: _lasting, ...properties } = form.properties;
  const schema = isNew ? form : { ...form, properties };
  const names = panels.characters.map(({ name }) => name);
  const taken = [...names, ...panels.vehicles.map(({ name }) => name)];
  const copy = (/** @type {Values} */ sheet) => {
    const chosen = STAGING.filter(
      (key) => !isBlank(value[key]) && value[key] !== copied.current[key],
    );
    copied.current = { ...sheet, name: freeName(sheet.name, taken) };
    onChange({ ...copied.current, ...Object.fromEntries(chosen.map((key) => [key, value[key]])) });
  };
  const fromSheets = (/** @type {(File | string)[]} */ sources) => open(h(FromSheets, { sources }));
  // A correction of the past is previewed one tool at a time, so it cannot add several sheets.
  const takesSheets = isNew && rulebook.reads_sheets && !viewpoint;
  return html`${
    takesSheets &&
    html`<div class="row">
      ${h(Button, { label: "Paste sheets", icon: "copy", onClick: () => fromSheets([]) })}
      ${h(FileButton, { label: "Choose or drop sheets", multiple: true, onFiles: fromSheets, onText: (text) => fromSheets([text]) })}
    </div>`
  }
  ${!isNew && rulebook.reads_sheets && h(NewerSheet, { key: value.name, type: field.type, value, onChange })}
  ${isNew && h(StockPicker, { label: "Start from the stock", stock, onPick: copy })}
  ${isNew && h(LibraryPicker, { rulebooks: [rulebook], kinds: [isCharacter ? "character" : "vehicle"], onPick: ({ content }) => copy(content) })}
  ${h(SchemaForm, { schema, value, onChange, faults, names, peers: stock })}
  ${
    isNew &&
    !isCharacter &&
    h(NewCrew, {
      rulebook,
      vehicle: value,
      taken,
      faults: faultsIn(faults, "crew"),
      onChange: (crew) => onChange({ ...value, crew }),
    })
  }`;
}
