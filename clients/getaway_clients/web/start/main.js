// Unlocks the page, and shows the start page or, at `/?prep`, the draft.
import { Confirm } from "../ui/dialog.js";
import { h, html, render, useEffect, useState } from "../ui/html.js";
import { request } from "../ui/http.js";
import { lazy, useLoad } from "../ui/load.js";
import { readStored, writeStored } from "../ui/storage.js";
import { Home } from "./home.js";
import { takeKeyFromAddress, unlock } from "./host.js";
import { Locked, ServerDown } from "./locked.js";
import { draftOf } from "./prep/draft.js";

/** @import { Draft } from "./prep/draft.js" */

const Prep = lazy(async () => (await import("./prep/prep.js")).Prep);

/**
 * @param {string} type
 * @param {() => void} listener
 */
function useEvent(type, listener) {
  useEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  }, []);
}

/** Keeps the draft in the browser's storage, so that all of its tabs show the same one. */
function useDraft() {
  const stored = () => /** @type {Draft | null} */ (JSON.parse(readStored("draft") ?? "null"));
  const [draft, setDraft] = useState(stored);
  useEvent("storage", () => setDraft(stored()));
  const saveDraft = (/** @type {Draft | null} */ changed) => {
    writeStored("draft", changed && JSON.stringify(changed));
    setDraft(changed);
  };
  return { draft, saveDraft };
}

/** @param {{ rulebooks: Wire.Rulebook[], examples: Wire.Example[] }} catalogue */
function Unlocked(catalogue) {
  const { draft, saveDraft } = useDraft();
  const [search, setSearch] = useState(location.search);
  const [replacement, setReplacement] = useState(/** @type {Draft | null} */ (null));
  useEvent("popstate", () => setSearch(location.search));
  const go = (/** @type {string} */ to) => {
    if (to !== location.search) history.pushState(null, "", `/${to}`);
    setSearch(to);
    scrollTo(0, 0);
  };
  const begin = (/** @type {Draft} */ fresh) => {
    saveDraft(fresh);
    setReplacement(null);
    go("?prep");
  };
  const onEdit = (/** @type {Record<string, any>} */ scenario) =>
    (draft?.unsaved ? setReplacement : begin)(draftOf(scenario));

  const rulebook = catalogue.rulebooks.find(({ id }) => id === draft?.ruleset);
  const prep = draft && rulebook && search === "?prep" && { draft, rulebook };
  document.title = prep ? "Prep · Getaway" : "Getaway";
  return html`${
    prep
      ? h(Prep, { ...prep, onChange: saveDraft, onEdit, onLeave: () => go("") })
      : h(Home, {
          ...catalogue,
          draft: rulebook ? draft : null,
          onEdit,
          onResume: () => go("?prep"),
        })
  }
  ${
    replacement &&
    h(
      Confirm,
      {
        title: "Replace your draft?",
        verb: "Replace it",
        onConfirm: () => begin(replacement),
        onClose: () => setReplacement(null),
      },
      html`<p><b>${draft?.title || "Your draft"}</b> has changes that are in no file and at no table.</p>`,
    )
  }`;
}

function Start() {
  const [tries, setTries] = useState(0);
  const onRetry = () => setTries((count) => count + 1);
  useEvent("hashchange", () => {
    takeKeyFromAddress();
    onRetry();
  });
  const { value, error } = useLoad(async () => {
    const [examples, rulebooks] = await Promise.all([unlock(), request("/api/rulesets")]);
    return examples && { examples, rulebooks };
  }, [tries]);
  if (error) return h(ServerDown, { error, onRetry });
  if (value === null) return h(Locked, { onRetry });
  return value ? h(Unlocked, value) : null;
}

takeKeyFromAddress();
// Reload after the Back button, or the browser would show its cached list of encounters.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.body.replaceChildren();
render(h(Start, null), document.body);
