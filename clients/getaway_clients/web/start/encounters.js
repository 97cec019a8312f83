// Lists the encounters on this server, the last played or made first.

import { tellOtherTabs } from "../shared/other-tabs.js";
import { RenameDialog } from "../shared/rename.js";
import { Button, icon } from "../ui/button.js";
import { Confirm } from "../ui/dialog.js";
import { h, html, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { listed, titled } from "../ui/words.js";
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
 * Says where an encounter stands, when it was played, and who has a seat.
 * @param {Wire.Listed} encounter
 */
function standing(encounter) {
  const { session = 1, scene = 1, scene_title, round, started, outcome } = encounter;
  const { played, players = [] } = encounter;
  const inPlay = round ? `Round ${round}` : "Under way";
  const state = outcome ? titled(outcome) : started ? inPlay : "Not started";
  const who = players.length > 4 ? [...players.slice(0, 3), `${players.length - 3} more`] : players;
  const where = scene > 1 && [`Scene ${scene}`, scene_title].filter(Boolean).join(": ");
  const parts = [session > 1 && `Session ${session}`, where, state, listed(who), ago(played)];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Says how and when an encounter came to be on this server.
 * @param {Wire.Listed} encounter
 * @param {Wire.Listed[]} encounters
 */
function origin({ origin: from }, encounters) {
  if (!from) return "";
  const when = new Date(from.at * 1000).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
  });
  if (from.how !== "fork") return `${from.how === "import" ? "Imported" : "Opened"} ${when}`;
  const parent = encounters.find(({ id }) => id === from.encounter)?.title ?? from.title;
  return `Forked from ${parent}${from.round ? ` in round ${from.round}` : ""}, ${when}`;
}

/** @param {Wire.Listed} encounter */
const tableAddress = ({ id, link }) => new URL(link || `/gm/${id}`, location.origin);

/**
 * @param {Wire.Listed} encounter
 * @param {import("../shared/socket.js").Command} command
 */
const sendTo = (encounter, command) =>
  sendAsGm(encounter.id, tableAddress(encounter).hash.slice(1), () => [command]);

/**
 * @param {{
 *   encounters: Wire.Listed[], rulebooks: Wire.Rulebook[], run: import("./use-task.js").Run,
 *   onChange: () => void,
 * }} props
 */
export function Encounters({ encounters, rulebooks, run, onChange }) {
  const [all, setAll] = useState(false);
  const [toDelete, setToDelete] = useState(/** @type {Wire.Listed | null} */ (null));
  const [toRename, setToRename] = useState(/** @type {Wire.Listed | null} */ (null));
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const changed = useRef(false);
  // Move the focus to the heading after a change, because the focused button's row is gone.
  useLayoutEffect(() => {
    if (changed.current) heading.current?.focus({ preventScroll: true });
    changed.current = false;
  }, [encounters]);
  function refresh() {
    onChange();
    tellOtherTabs();
  }
  /** @type {(failure: string, work: () => Promise<unknown>) => void} */
  const change = (failure, work) =>
    run(failure, async () => {
      await work().finally(refresh); // It may have failed because the list is out of date.
      changed.current = true;
    });

  /** @param {Wire.Listed} encounter */
  function row(encounter) {
    const { id, title, ruleset, archived, damage } = encounter;
    const { pathname, hash } = tableAddress(encounter);
    const toggleArchived = () => sendTo(encounter, { type: "archive", on: !archived });
    return html`<li key=${id} class="encounter">
      <a href=${pathname + hash}>
        ${icon("play")}
        <b title=${title}>${title}</b>
        <span>${standing(encounter)}${damage && html` · <strong title=${damage}>Damaged</strong>`}</span>
        <span class="muted">${[rulebooks.find((each) => each.id === ruleset)?.title ?? ruleset, origin(encounter, encounters)].filter(Boolean).join(" · ")}</span>
      </a>
      ${h(Button, { label: `Rename ${title}`, icon: "edit", iconOnly: true, tone: "quiet", onClick: () => setToRename(encounter) })}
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
  function confirm(encounter) {
    const { id, title } = encounter;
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
      html`<p><b>${standing(encounter)}</b><br />${origin(encounter, encounters)}</p>
        <p>
          Its log is erased and its links stop working, and that cannot be undone. Archiving puts it
          away and keeps it.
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
    ${
      toRename &&
      h(RenameDialog, {
        title: toRename.title,
        onRename: (title) => sendTo(toRename, { type: "rename", title }).finally(refresh),
        onClose: () => setToRename(null),
      })
    }
  </section>`;
}
