// Unlocks the page, and shows the start page or, at `/?prep`, the draft.
import { Confirm } from "../ui/dialog.js";
import { useEvent } from "../ui/hooks.js";
import { h, html, render, useState } from "../ui/html.js";
import { request } from "../ui/http.js";
import { lazy, useLoad } from "../ui/load.js";
import { useDrafts } from "./drafts.js";
import { Home } from "./home.js";
import { takeKeyFromAddress, unlock } from "./host.js";
import { Locked, ServerDown } from "./locked.js";
import { draftOf } from "./prep/draft.js";

/** @import { Draft } from "./prep/draft.js" */

const Prep = lazy(async () => (await import("./prep/prep.js")).Prep);

/** @param {{ rulebooks: Wire.Rulebook[], examples: Wire.Example[] }} catalogue */
function Unlocked(catalogue) {
  const { draft, others, show, save } = useDrafts();
  const [search, setSearch] = useState(location.search);
  const [replacement, setReplacement] = useState(/** @type {Draft | null} */ (null));
  useEvent("popstate", () => setSearch(location.search));
  const go = (/** @type {string} */ to) => {
    if (to !== location.search) history.pushState(null, "", `/${to}`);
    setSearch(to);
    scrollTo(0, 0);
  };
  const begin = (/** @type {Draft} */ fresh) => {
    save(fresh);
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
      ? h(Prep, {
          ...prep,
          key: prep.draft.id,
          rulebooks: catalogue.rulebooks,
          onChange: save,
          onEdit,
          onLeave: () => go(""),
        })
      : h(Home, {
          ...catalogue,
          drafts: rulebook && draft ? [draft, ...others] : others,
          onEdit,
          onResume(chosen) {
            show(chosen);
            go("?prep");
          },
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
