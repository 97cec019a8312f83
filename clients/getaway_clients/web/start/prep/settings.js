// Draws the forms for a draft's title, scene and house rules.
import { faultSentence } from "../../forms/faults.js";
import { withKind } from "../../forms/scene-kinds.js";
import { SchemaForm } from "../../forms/schema-form.js";
import { h, html } from "../../ui/html.js";
import { errorMessage } from "../../ui/load.js";
import { kindred, moved } from "./other-rules.js";
import { withScene } from "./references.js";

const TITLE = { properties: { title: { type: "string" } }, required: ["title"] };
const PARTY = {
  properties: {
    party: {
      title: "Side of a party that is left out",
      description: "For the next scene of a campaign, whose party is already at the table.",
      enum: ["quarry", "pursuer"],
    },
  },
};

/** @param {{ editor: import("./parties.js").DraftEditor, rulebooks: Wire.Rulebook[] }} props */
export function Settings({ editor: { draft, rulebook, faults, change }, rulebooks }) {
  const scene = rulebook.scenes.find(({ kind }) => kind === draft.scene.kind);
  const family = kindred(rulebook, rulebooks);
  const untitled = faults?.get("title") ?? [];
  const choose = (/** @type {Wire.SceneForm} */ chosen) => {
    const cast = draft.cast.map((actor) => ({ ...actor, follows: {} }));
    change({ ...draft, ...withKind(draft, chosen), cast }, { label: "Changed the kind of scene." });
  };
  /** @type {(part: "scene" | "options", schema: object) => unknown} */
  const form = (part, schema) => {
    const own = faults?.get(part) ?? [];
    const onChange = (/** @type {object} */ value) =>
      part === "scene"
        ? change(withScene(draft, rulebook, value), { label: "Changed the scene." })
        : change({ ...draft, options: value }, { label: "Changed the house rules." });
    return html`${h(SchemaForm, { key: `${rulebook.id} ${scene?.kind}`, schema, value: draft[part], onChange, faults: own })}
    ${own.map((fault) => fault.field === "" && errorMessage({ message: faultSentence(fault) }))}`;
  };
  return html`<section class="panel stack">
      <h2>The scene</h2>
      ${h(SchemaForm, {
        schema: TITLE,
        value: draft,
        onChange: ({ title }) =>
          change({ ...draft, title: title ?? "" }, { label: "Changed the title." }),
        faults: untitled.map((fault) => ({ ...fault, field: "title" })),
      })}
      ${
        family.length > 1 &&
        html`<fieldset class="field">
          <legend>Rules</legend>
          <div class="kinds">
            ${family.map(
              (each) =>
                html`<label class="check">
                  <input type="radio" name="ruleset" checked=${each === rulebook} onChange=${() => change(...moved(draft, rulebook, each))} />
                  ${each.title}
                </label>`,
            )}
          </div>
        </fieldset>`
      }
      <fieldset class="field">
        <legend>Kind of scene</legend>
        <div class="kinds">
          ${rulebook.scenes.map(
            (each) =>
              html`<label class="check">
                <input type="radio" name="kind" checked=${each === scene} onChange=${() => choose(each)} />
                ${each.label}
              </label>`,
          )}
        </div>
      </fieldset>
      ${scene && form("scene", scene.schema)}
      ${h(SchemaForm, {
        schema: PARTY,
        value: draft.others ?? {},
        onChange: (others) => change({ ...draft, others }, { label: "Changed the party's side." }),
        faults: [],
      })}
    </section>
    <section class="panel stack">
      <h2>House rules</h2>
      ${form("options", rulebook.options)}
    </section>`;
}
