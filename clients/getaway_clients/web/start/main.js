// Unlocks the page, and shows the start page or, at `/?prep`, the draft.
import { Confirm } from "../ui/dialog.js";
import { h, html, render, useEffect, useState } from "../ui/html.js";
import { request } from "../ui/http.js";
import { lazy, useLoad } from "../ui/load.js";
import { recall, remember } from "../ui/storage.js";
import { Home } from "./home.js";
import { takeKeyFromAddress, unlock } from "./host.js";
import { Away, Locked } from "./locked.js";
import { draftOf } from "./prep/draft.js";

/** @import { Draft } from "./prep/draft.js" */

const Prep = lazy(async () => (await import("./prep/prep.js")).Prep);

/**
 * @param {string} type
 * @param {() => void} hear
 */
function useEvent(type, hear) {
  useEffect(() => {
    addEventListener(type, hear);
    return () => removeEventListener(type, hear);
  }, []);
}

/** The browser keeps the draft, and all of its tabs show the same one. */
function useDraft() {
  const stored = () => /** @type {Draft | null} */ (JSON.parse(recall("draft") ?? "null"));
  const [draft, setDraft] = useState(stored);
  useEvent("storage", () => setDraft(stored()));
  const keep = (/** @type {Draft | null} */ changed) => {
    remember("draft", changed && JSON.stringify(changed));
    setDraft(changed);
  };
  return { draft, keep };
}

/** @param {{ rulebooks: Wire.Rulebook[], examples: Wire.Example[] }} shelf */
function Unlocked(shelf) {
  const { draft, keep } = useDraft();
  const [search, setSearch] = useState(location.search);
  const [rival, setRival] = useState(/** @type {Draft | null} */ (null));
  useEvent("popstate", () => setSearch(location.search));
  const go = (/** @type {string} */ to) => {
    if (to !== location.search) history.pushState(null, "", `/${to}`);
    setSearch(to);
    scrollTo(0, 0);
  };
  const begin = (/** @type {Draft} */ fresh) => {
    keep(fresh);
    setRival(null);
    go("?prep");
  };
  const onEdit = (/** @type {Record<string, any>} */ scenario) =>
    (draft?.unsaved ? setRival : begin)(draftOf(scenario));

  const rulebook = shelf.rulebooks.find(({ id }) => id === draft?.ruleset);
  const prep = draft && rulebook && search === "?prep" && { draft, rulebook };
  document.title = prep ? "Prep · Getaway" : "Getaway";
  return html`${
    prep
      ? h(Prep, { ...prep, onChange: keep, onEdit, onLeave: () => go("") })
      : h(Home, { ...shelf, draft: rulebook ? draft : null, onEdit, onResume: () => go("?prep") })
  }
  ${
    rival &&
    h(
      Confirm,
      {
        title: "Replace your draft?",
        verb: "Replace it",
        onConfirm: () => begin(rival),
        onClose: () => setRival(null),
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
  if (error) return h(Away, { error, onRetry });
  if (value === null) return h(Locked, { onRetry });
  return value ? h(Unlocked, value) : null;
}

takeKeyFromAddress();
// Coming back from a table, the browser would show the list of encounters as it was.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.body.replaceChildren();
render(h(Start, null), document.body);
