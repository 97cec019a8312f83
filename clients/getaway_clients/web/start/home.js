// The first thing that a GM sees.
import { Button, icon } from "../ui/button.js";
import { FileButton } from "../ui/files.js";
import { h, html, useEffect, useState } from "../ui/html.js";
import { problem, useLoad } from "../ui/load.js";
import { BuildDialog, EmptyDialog } from "./beginning.js";
import { Encounters } from "./encounters.js";
import { useErrand } from "./errand.js";
import { Examples } from "./examples.js";
import { upload } from "./files.js";
import { ask, goToTable } from "./host.js";
import { Hero } from "./road.js";

const RETRY_MS = 3_000;

/** @param {File} file a scenario or an export */
async function open(file) {
  const { isExport, call } = await upload(file);
  goToTable(await ask(isExport ? "/encounters/import" : "/encounters", call));
}

/**
 * @param {{
 *   rulebooks: Wire.Rulebook[], examples: Wire.Example[],
 *   draft: import("./prep/draft.js").Draft | null,
 *   onEdit: (scenario: Record<string, any>) => void, onResume: () => void,
 * }} props
 */
export function Home({ rulebooks, examples, draft, onEdit, onResume }) {
  const { run, notice } = useErrand();
  const [dialog, setDialog] = useState("");
  const [changes, setChanges] = useState(0);
  /** @type {{ value?: Wire.Listed[], error?: Error }} */
  const { value: encounters, error } = useLoad(() => ask("/encounters"), [changes]);
  const onClose = () => setDialog("");
  const onFiles = (/** @type {[File, ...File[]]} */ [file]) =>
    run(`${file.name} did not load.`, () => open(file));
  const onChange = () => setChanges((count) => count + 1);
  // Kept through each new try, or the page would flicker.
  const [failure, setFailure] = useState(error);
  useEffect(() => {
    if (error || encounters) setFailure(error);
    const retry = error && setTimeout(onChange, RETRY_MS);
    return () => clearTimeout(retry);
  }, [error, encounters]);
  return html`${h(
    Hero,
    null,
    html`<div class="pitch">
      <p class="slogan">Cut to the chase.</p>
      <div class="row">
        ${h(Button, { label: "Build a chase", icon: "tools", onClick: () => setDialog("build") })}
        ${h(FileButton, { label: "Load a file", onFiles })}
        ${h(Button, { label: "Empty encounter", icon: "plus", onClick: () => setDialog("empty") })}
      </div>
    </div>`,
  )}
    <main class="page home">
      ${
        draft &&
        html`<button class="draft" onClick=${onResume}>
          ${icon("edit")}<span>Go on with your draft, <b>${draft.title || "untitled"}</b></span>${icon("next")}
        </button>`
      }
      ${problem(failure)}
      ${encounters && h(Encounters, { encounters, rulebooks, run, onChange })}
      ${
        // Drawn any sooner, the examples would slide out from under the pointer.
        (encounters || failure) && h(Examples, { examples, rulebooks, run, onEdit })
      }
      ${notice}
    </main>
    <footer class="page credits">
      <p>Drop a scenario file or an export anywhere on this page to open it.</p>
      ${rulebooks.map(({ credit }) => html`<p>${credit}</p>`)}
    </footer>
    ${dialog === "build" && h(BuildDialog, { rulebooks, examples, onEdit, onClose })}
    ${dialog === "empty" && h(EmptyDialog, { rulebooks, onClose })}`;
}
