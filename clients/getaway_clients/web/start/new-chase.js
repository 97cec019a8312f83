// Draws the dialogs that begin a new chase: from a ruleset, an example or a file.
import { LibraryPicker } from "../shared/library/picker.js";
import { Dialog } from "../ui/dialog.js";
import { FileButton } from "../ui/file-button.js";
import { h, html, inputValue, useState } from "../ui/html.js";
import { upload } from "./file-types.js";
import { create, goToTable, hostRequest } from "./host.js";
import { blankScenario, withoutDefaultSecrecy } from "./prep/draft.js";
import { useTask } from "./use-task.js";

/** @typedef {Record<string, any>} Scenario */

/**
 * @param {Wire.Rulebook[]} rulebooks
 * @param {(rulebook: Wire.Rulebook) => unknown} choose
 */
const rulesets = (rulebooks, choose) =>
  html`<div class="tiles">
    ${rulebooks.map(
      (rulebook) =>
        html`<button type="button" class="tile" onClick=${() => choose(rulebook)}>
          <b>${rulebook.title}</b>
          <span class="muted">${rulebook.scenes.map(({ label }) => label).join(" · ")}</span>
        </button>`,
    )}
  </div>`;

/** @param {File} file */
export async function scenarioIn(file) {
  const { isExport, call } = await upload(file);
  if (isExport)
    throw new Error("It is an export of a played encounter. Load it on the start page.");
  /** @type {Wire.CheckedScenario} */
  const { scenario } = await hostRequest("/scenarios/check?draft=true", call);
  return withoutDefaultSecrecy(scenario);
}

/**
 * @param {{
 *   rulebooks: Wire.Rulebook[], examples: Wire.Example[],
 *   onEdit: (scenario: Scenario) => void, onClose: () => void,
 * }} props
 */
export function BuildDialog({ rulebooks, examples, onEdit, onClose }) {
  const { run, notice } = useTask();
  const [name, setName] = useState(examples[0]?.name);
  /** @type {(what: string, load: () => Scenario | Promise<Scenario>) => void} */
  const begin = (what, load) =>
    run(`${what} did not load.`, async () => {
      const scenario = await load();
      onClose();
      onEdit(scenario);
    });
  const copy = () => begin("The example", () => hostRequest(`/examples/${name}`));
  return h(
    Dialog,
    { title: "Build a chase", onClose },
    html`<h3 class="eyebrow">From nothing, under these rules</h3>
      ${rulesets(rulebooks, (rulebook) => begin(rulebook.title, () => blankScenario(rulebook)))}
      <h3 class="eyebrow">Or from one that exists</h3>
      <div class="joined">
        <select aria-label="Example" value=${name} onChange=${(/** @type {Event} */ event) => setName(inputValue(event))}>
          ${rulebooks.map(
            ({ id, title }) =>
              html`<optgroup label=${title}>
                ${examples.filter(({ ruleset }) => ruleset === id).map((each) => html`<option value=${each.name}>${each.title}</option>`)}
              </optgroup>`,
          )}
        </select>
        <button type="button" class="button" onClick=${copy}>Edit a copy</button>
      </div>
      ${h(FileButton, { label: "Edit a scenario file", onFiles: ([file]) => begin(file.name, () => scenarioIn(file)) })}
      ${h(LibraryPicker, { rulebooks, kinds: ["scenario"], onPick: ({ content }) => begin(content.title, () => content) })}
      ${notice}`,
  );
}

/** @param {{ rulebooks: Wire.Rulebook[], onClose: () => void }} props */
export function EmptyDialog({ rulebooks, onClose }) {
  const { run, notice } = useTask();
  const [title, setTitle] = useState("");
  const open = (/** @type {Wire.Rulebook} */ rulebook) =>
    run("The encounter did not open.", async () => {
      const blank = blankScenario(rulebook);
      goToTable(await create({ ...blank, title: title.trim() || blank.title }));
    });
  return h(
    Dialog,
    { title: "Empty encounter", onClose },
    html`<p>Open a table now, and add the cast with the GM's tools while your players join.</p>
      <label class="field">
        <span>Title (optional)</span>
        <input maxlength="120" value=${title} onInput=${(/** @type {Event} */ event) => setTitle(inputValue(event))} />
      </label>
      <h3 class="eyebrow">Open it under these rules</h3>
      ${rulesets(rulebooks, open)}${notice}`,
  );
}
