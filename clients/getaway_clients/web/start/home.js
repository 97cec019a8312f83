// Draws the start page: the GM's encounters, the examples and the ways to make a new chase.

import { isNewsOfEncounters } from "../shared/other-tabs.js";
import { ShareButton } from "../shared/share.js";
import { Button, icon } from "../ui/button.js";
import { FileButton } from "../ui/file-button.js";
import { useEvent } from "../ui/hooks.js";
import { h, html, useEffect, useState } from "../ui/html.js";
import { errorMessage, useLoad } from "../ui/load.js";
import { Encounters } from "./encounters.js";
import { Examples } from "./examples.js";
import { isLibrary, upload } from "./file-types.js";
import { goToTable, hostKey, hostRequest } from "./host.js";
import { LibraryDialog } from "./library.js";
import { BuildDialog, EmptyDialog } from "./new-chase.js";
import { PageHeader } from "./pictures.js";
import { useTask } from "./use-task.js";

/** @import { Draft } from "./prep/draft.js" */

const RETRY_MS = 3_000;

/** @param {File} file a scenario or an export */
async function open(file) {
  const { isExport, call } = await upload(file);
  goToTable(await hostRequest(isExport ? "/encounters/import" : "/encounters", call));
}

/**
 * @param {{
 *   rulebooks: Wire.Rulebook[], examples: Wire.Example[],
 *   drafts: Draft[],
 *   onEdit: (scenario: Record<string, any>) => void, onResume: (draft: Draft) => void,
 * }} props
 */
export function Home({ rulebooks, examples, drafts, onEdit, onResume }) {
  const { run, notice } = useTask();
  const [dialog, setDialog] = useState("");
  const [changes, setChanges] = useState(0);
  /** @type {{ value?: Wire.Listed[], error?: Error }} */
  const { value: encounters, error } = useLoad(() => hostRequest("/encounters"), [changes]);
  const [dropped, setDropped] = useState(/** @type {File | undefined} */ (undefined));
  const onClose = () => setDialog("");
  const openLibrary = (/** @type {File | undefined} */ file) => {
    setDropped(file);
    setDialog("library");
  };
  const onFiles = (/** @type {[File, ...File[]]} */ [file]) =>
    run(`${file.name} did not load.`, async () =>
      (await isLibrary(file)) ? openLibrary(file) : open(file),
    );
  const onChange = () => setChanges((count) => count + 1);
  // The list is read again when another tab has changed it, and on coming back to this one.
  useEvent("storage", (event) => isNewsOfEncounters(event) && onChange());
  useEvent("focus", onChange);
  // The last error stays shown during each retry, so that the page does not flicker.
  const [failure, setFailure] = useState(error);
  useEffect(() => {
    if (error || encounters) setFailure(error);
    const retry = error && setTimeout(onChange, RETRY_MS);
    return () => clearTimeout(retry);
  }, [error, encounters]);
  return html`${h(
    PageHeader,
    null,
    html`<div class="pitch">
      <p class="slogan">Cut to the chase.</p>
      <div class="row">
        ${h(Button, { label: "Build a chase", icon: "tools", onClick: () => setDialog("build") })}
        ${h(FileButton, { label: "Load a file", onFiles })}
        ${h(Button, { label: "Library", icon: "book", onClick: () => openLibrary(undefined) })}
        ${h(Button, { label: "Empty encounter", icon: "plus", onClick: () => setDialog("empty") })}
        ${h(ShareButton, { hostKey: hostKey() })}
      </div>
    </div>`,
  )}
    <main class="page home">
      ${drafts.map(
        (draft) =>
          html`<button key=${draft.id} class="draft" onClick=${() => onResume(draft)}>
          ${icon("edit")}<span>Go on with your draft, <b>${draft.title || "untitled"}</b></span>${icon("next")}
        </button>`,
      )}
      ${errorMessage(failure)}
      ${encounters && h(Encounters, { encounters, rulebooks, run, onChange })}
      ${
        // The examples wait for the encounters above them, which would push them down mid-click.
        (encounters || failure) && h(Examples, { examples, rulebooks, run, onEdit })
      }
      ${notice}
    </main>
    <footer class="page credits">
      <p>Drop a scenario file or an export anywhere on this page to open it.</p>
      ${rulebooks.map(({ credit }) => html`<p>${credit}</p>`)}
    </footer>
    ${dialog === "build" && h(BuildDialog, { rulebooks, examples, onEdit, onClose })}
    ${dialog === "library" && h(LibraryDialog, { rulebooks, dropped, onEdit, onClose })}
    ${dialog === "empty" && h(EmptyDialog, { rulebooks, onClose })}`;
}
