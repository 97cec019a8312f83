// Keeps drafts in the browser's storage. Tabs that show the same draft follow each other's edits,
// and no tab takes away the draft that another one shows.
import { useEvent } from "../ui/hooks.js";
import { useState } from "../ui/html.js";
import { readInTab, readStored, writeInTab, writeStored } from "../ui/storage.js";

/** @import { Draft } from "./prep/draft.js" */

/**
 * Returns the stored drafts, the last edited first. An older Getaway stored one, with no id.
 * @returns {Draft[]}
 */
const stored = () =>
  [JSON.parse(readStored("draft") ?? "null") ?? []].flat().map((each) => ({ id: "", ...each }));

/**
 * Returns a tab's own draft as it was last edited anywhere. A tab that has none takes the newest.
 * @param {Draft | null} own
 */
const current = (own) => stored().find(({ id }) => !own || id === own.id) ?? own;

export function useDrafts() {
  const [draft, setDraft] = useState(() => current(readInTab("draft")));
  const [, redraw] = useState({});
  /** @param {Draft | null} chosen */
  function show(chosen) {
    writeInTab("draft", chosen);
    setDraft(chosen);
  }
  useEvent("storage", () => {
    const latest = current(draft);
    if (JSON.stringify(latest) !== JSON.stringify(draft)) show(latest);
    redraw({});
  });
  const others = () => stored().filter(({ id, unsaved }) => unsaved && id !== draft?.id);
  return {
    draft,
    /** These have changes that are in no file, and were made in other tabs. */
    others: others(),
    show,
    /** @param {Draft} changed this tab's draft, or a new one to replace it */
    save(changed) {
      writeStored("draft", JSON.stringify([changed, ...others()]));
      show(changed);
    },
  };
}
