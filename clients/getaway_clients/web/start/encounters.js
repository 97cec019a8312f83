// Lists the encounters on this server, the last played first.
import { Button, icon } from "../ui/button.js";
import { Confirm } from "../ui/dialog.js";
import { h, html, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { hostRequest, sendAsGm } from "./host.js";

const FIRST_FEW = 4;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} in seconds */
const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
];

/** @param {number} played seconds since the epoch */
function ago(played) {
  const seconds = Date.now() / 1000 - played;
  const [unit, length] = UNITS.find(([, each]) => seconds >= each) ?? [];
  if (!unit || !length) return "just now";
  return new Intl.RelativeTimeFormat("en").format(-Math.floor(seconds / length), unit);
}

/**
 * @param {{
 *   encounters: Wire.Listed[], rulebooks: Wire.Rulebook[], run: import("./use-task.js").Run,
 *   onChange: () => void,
 * }} props
 */
export function Encounters({ encounters, rulebooks, run, onChange }) {
  const [all, setAll] = useState(false);
  const [toDelete, setToDelete] = useState(/** @type {Wire.Listed | null} */ (null));
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const changed = useRef(false);
  // Move the focus to the heading after a change, because the focused button's row is gone.
  useLayoutEffect(() => {
    if (changed.current) heading.current?.focus({ preventScroll: true });
    changed.current = false;
  }, [encounters]);
  /** @type {(failure: string, work: () => Promise<unknown>) => void} */
  const change = (failure, work) =>
    run(failure, async () => {
      await work();
      changed.current = true;
      onChange();
    });

  /** @param {Wire.Listed} encounter */
  function row(encounter) {
    const { id, title, ruleset, played, archived, link, damage } = encounter;
    const { pathname, hash } = new URL(link || `/gm/${id}`, location.origin);
    const toggleArchived = () =>
      sendAsGm(id, hash.slice(1), () => ({ type: "archive", on: !archived }));
    return html`<li key=${id} class="encounter">
      <a href=${pathname + hash}>
        ${icon("play")}
        <b title=${title}>${title}</b>
        <span class="muted">${rulebooks.find((each) => each.id === ruleset)?.title ?? ruleset} · ${ago(played)}${damage && html` · <strong title=${damage}>Damaged</strong>`}</span>
      </a>
      ${h(Button, {
        label: `${archived ? "Reopen" : "Archive"} ${title}`,
        icon: archived ? "undo" : "archive",
        iconOnly: true,
        tone: "quiet",
        onClick: () => change(`${title} is as it was.`, toggleArchived),
      })}
      ${h(Button, { label: `Delete ${title}`, icon: "trash", iconOnly: true, tone: "quiet", onClick: () => setToDelete(encounter) })}
    </li>`;
  }

  /** @param {Wire.Listed} encounter */
  function confirm({ id, title, played }) {
    const onClose = () => setToDelete(null);
    const onConfirm = () => {
      onClose();
      change(`${title} was not deleted.`, () =>
        hostRequest(`/encounters/${id}`, { method: "DELETE" }),
      );
    };
    return h(
      Confirm,
      { title: `Delete ${title}?`, verb: "Delete for good", onConfirm, onClose },
      html`<p>
        It was last played ${ago(played)}. Its log is erased and its links stop working, and that
        cannot be undone. Archiving puts it away and keeps it.
      </p>`,
    );
  }

  if (encounters.length === 0) return null;
  const open = encounters.filter(({ archived }) => !archived);
  const archivedOnes = encounters.filter(({ archived }) => archived);
  return html`<section class="stack">
    <div class="heading">
      <h2 ref=${heading} tabindex="-1">Carry on</h2>
      ${open.length === 0 && html`<p class="muted">Every encounter is archived.</p>`}
      ${
        open.length > FIRST_FEW &&
        h(Button, {
          label: all ? "Show fewer" : `Show all ${open.length}`,
          tone: "quiet",
          onClick: () => setAll(!all),
        })
      }
    </div>
    ${open.length > 0 && html`<ul class="encounters">${(all ? open : open.slice(0, FIRST_FEW)).map(row)}</ul>`}
    ${
      archivedOnes.length > 0 &&
      html`<details class="archive">
        <summary>Archived (${archivedOnes.length})</summary>
        <ul class="encounters">${archivedOnes.map(row)}</ul>
      </details>`
    }
    ${toDelete && confirm(toDelete)}
  </section>`;
}
