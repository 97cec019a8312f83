// Draws the dialog in which the host searches, tidies, exports and imports the library.
import { describeItem, SearchBox, shortfall } from "../shared/library/picker.js";
import {
  deleteFromLibrary,
  downloadLibrary,
  nameOfItem,
  saveToLibrary,
  searchLibrary,
} from "../shared/library/requests.js";
import { Button } from "../ui/button.js";
import { Confirm, Dialog } from "../ui/dialog.js";
import { FileButton } from "../ui/file-button.js";
import { h, html, inputValue, useEffect, useState } from "../ui/html.js";
import { errorMessage, useLoad } from "../ui/load.js";
import { counted, titled } from "../ui/words.js";
import { useTask } from "./use-task.js";

const KINDS = ["scenario", "character", "vehicle"];

/**
 * @param {{
 *   rulebooks: Wire.Rulebook[], dropped?: File,
 *   onEdit: (scenario: Record<string, any>) => void, onClose: () => void,
 * }} props `dropped` is an export to import at once
 */
export function LibraryDialog({ rulebooks, dropped, onEdit, onClose }) {
  const { run, notice } = useTask();
  const [q, setQ] = useState("");
  const [kind, setKind] = useState("");
  const [news, setNews] = useState({ text: "" });
  const [doomed, setDoomed] = useState(
    /** @type {{ name: string, ids: string[] } | null} */ (null),
  );
  const { value, error } = useLoad(() => searchLibrary({ q, kind }), [q, kind, news]);

  const importFile = (/** @type {File} */ file) =>
    run(`${file.name} was not imported.`, async () => {
      const { names, changed } = await saveToLibrary(file, "keep-both");
      const same = names.length - changed;
      setNews({
        text: `Added ${counted(changed, "item")}.${same ? ` You had ${same} already.` : ""}`,
      });
    });
  useEffect(() => void (dropped && importFile(dropped)), []);
  const remove = (/** @type {NonNullable<typeof doomed>} */ { name, ids }) => {
    setDoomed(null);
    run(`Deleting ${name} failed.`, async () => {
      for (const id of ids) await deleteFromLibrary(id);
      setNews({ text: `Deleted ${name}.` });
    });
  };

  /** @param {Wire.LibraryItem} item */
  function row(item) {
    const [name, rulebook] = [nameOfItem(item), rulebooks.find(({ id }) => id === item.ruleset)];
    const day = new Date((item.saved ?? 0) * 1000).toLocaleDateString();
    const open = () => {
      onClose();
      onEdit(item.content);
    };
    return html`<li key=${item.id}>
      <div class="library-item">
        <b>${name}</b>
        <span class="muted">${titled(item.kind)} · ${rulebook?.title ?? item.ruleset} · ${day}</span>
        <span class="muted">${describeItem(item, rulebook)}</span>
      </div>
      ${item.kind === "scenario" && rulebook && h(Button, { label: `Open ${name} in prep`, icon: "edit", iconOnly: true, onClick: open })}
      ${h(Button, { label: `Delete ${name}`, icon: "trash", iconOnly: true, tone: "quiet", onClick: () => setDoomed({ name, ids: [item.id ?? ""] }) })}
    </li>`;
  }

  const isEmpty = value?.total === 0 && !q && !kind;
  const ids = value?.unreadable ?? [];
  const unreadable = counted(ids.length, "unreadable item");
  return h(
    Dialog,
    { title: "Your library", wide: true, onClose },
    html`<div class="library stack">
      <div class="joined">
        ${h(SearchBox, { value: q, onChange: setQ })}
        <select aria-label="Kind" value=${kind} onChange=${(/** @type {Event} */ event) => setKind(inputValue(event))}>
          <option value="">Everything</option>
          ${KINDS.map((each) => html`<option value=${each}>${titled(each)}s</option>`)}
        </select>
      </div>
      ${errorMessage(error)}
      ${
        ids.length > 0 &&
        html`<div class="row">
          <p class="fault">The library has ${unreadable}: damaged, or saved by a later Getaway.</p>
          ${h(Button, { label: "Delete the unreadable", onClick: () => setDoomed({ name: unreadable, ids }) })}
        </div>`
      }
      <ul class="library-list">${value?.items.map(row)}</ul>
      <p class="muted">${isEmpty ? "It is empty. Press “Save to library” in prep, or on a sheet." : value && shortfall(value)}</p>
      ${notice}
    </div>
    <footer>
      <p class="muted library-news" role="status">${news.text}</p>
      ${h(FileButton, { label: "Import", onFiles: ([file]) => importFile(file) })}
      ${h(Button, { label: "Export", icon: "download", onClick: () => run("Nothing was exported.", downloadLibrary) })}
    </footer>`,
    doomed &&
      h(
        Confirm,
        {
          title: `Delete ${doomed.name}?`,
          verb: "Delete",
          onConfirm: () => remove(doomed),
          onClose: () => setDoomed(null),
        },
        html`<p>This cannot be undone. Encounters and drafts keep their own copies.</p>`,
      ),
  );
}
