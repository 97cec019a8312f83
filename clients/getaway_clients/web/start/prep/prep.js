// Draws the prep page, which edits a draft and then saves, rehearses or starts it.

import { faultSentence, faultWithPlace } from "../../forms/faults.js";
import { SaveToLibrary } from "../../shared/library/save-button.js";
import { Button, icon } from "../../ui/button.js";
import { FileButton } from "../../ui/file-button.js";
import { useUndoKeys } from "../../ui/hooks.js";
import { h, html, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { save } from "../../ui/http.js";
import { errorMessage } from "../../ui/load.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { counted } from "../../ui/words.js";
import { isOwnFile } from "../file-types.js";
import { create, goToTable, tryAlone } from "../host.js";
import { scenarioIn } from "../new-chase.js";
import { useTask } from "../use-task.js";
import { ActorDialog } from "./actor-dialog.js";
import { added, nextId, removed, replaced } from "./cast-changes.js";
import { nameOf, scenarioOf, sideOf } from "./draft.js";
import { check, faultSentences, useFaults } from "./faults.js";
import { FromSheets } from "./from-sheets.js";
import { Parties } from "./parties.js";
import { RehearseDialog } from "./rehearse.js";
import { Settings } from "./settings.js";
import { StockDialog } from "./stock.js";
import { useUndo } from "./undo.js";

/** @import { Draft, Side } from "./draft.js" */
/** @import { Faults } from "./faults.js" */
/**
 * Says which dialog is open, and holds what it needs.
 * @typedef {object} Open
 * @property {number} [actor]
 * @property {import("./stock.js").Placement} [placement]
 * @property {true} [rehearsal]
 * @property {{ sources: (File | string)[], side?: Side }} [sheets]
 */

await Promise.all(["prep", "parties"].map((name) => stylesheet(`/static/start/prep/${name}.css`)));

const focusTitle = () => document.querySelector("h1")?.focus({ preventScroll: true });

/**
 * Returns whether a side has a player's character. Until there is any, that is the quarry.
 * @param {Draft} draft
 * @param {Side} side
 */
function isPlayersSide(draft, side) {
  const sides = draft.cast.filter(({ sheet }) => sheet.player).map((who) => sideOf(draft, who));
  return sides.length > 0 ? sides.includes(side) : side === "quarry";
}

/**
 * @param {Draft} draft
 * @param {Faults} faults
 * @param {boolean} [more] there are more faults than the server listed
 */
function statusText(draft, faults, more) {
  const { length } = [...faults.values()].flat();
  if (length > 0)
    return html`<span class="fault">${icon("warning")} ${more && "More than "}${counted(length, "fault")} to mend</span>`;
  if (draft.cast.length === 0) return "Add somebody to each side";
  const driven = draft.cast.flatMap(({ seat }) => (seat?.drives ? seat.vehicle : []));
  const parked = draft.cast.find(({ type, id }) => type === "vehicle" && !driven.includes(id));
  if (parked) return `${nameOf(parked)} has no driver`;
  return html`<span class="sound">${icon("check")} No faults</span>`;
}

/**
 * @param {{
 *   draft: Draft, rulebook: Wire.Rulebook, rulebooks: Wire.Rulebook[],
 *   onChange: (draft: Draft) => void, onEdit: (scenario: Record<string, any>) => void, onLeave: () => void,
 * }} props
 */
export function Prep({ draft, rulebook, rulebooks, onChange, onEdit, onLeave }) {
  const { run, notice } = useTask();
  const { faults, more, error, abilities } = useFaults(draft, rulebook);
  const [open, setOpen] = useState(/** @type {Open} */ ({}));
  const { history, change, travel } = useUndo(draft, onChange);
  const [news, setNews] = useState({ text: "", undoable: false });
  const latest = useRef(draft);
  latest.current = draft;
  useLayoutEffect(focusTitle, []);
  const onClose = () => setOpen({});
  const actor = draft.cast.find(({ id }) => id === open.actor);
  // Another tab can remove whoever the open form is for, and a newcomer can then get their id.
  useLayoutEffect(() => {
    if (open.actor !== undefined && !actor) onClose();
  }, [actor]);

  /** @type {import("./parties.js").DraftEditor} */
  const editor = {
    draft,
    rulebook,
    faults,
    change(changed, step) {
      setNews({ text: step.announced ? step.label : "", undoable: true });
      change(changed, step);
    },
    edit: ({ id }) => setOpen({ actor: id }),
    addFromStock: (placement) => setOpen({ placement }),
    fromSheets: (side) => setOpen({ sheets: { sources: [], side } }),
    remove(actor) {
      editor.change(removed(draft, actor), { label: `Removed ${nameOf(actor)}.`, announced: true });
      document.getElementById(sideOf(draft, actor))?.focus({ preventScroll: true });
    },
  };

  /** @type {(failure: string, work: (toml: string) => unknown, oneSideWillDo?: true) => () => void} */
  const ifValid = (failure, work, oneSideWillDo) => () =>
    run(failure, async () => {
      const { faults: found, toml } = await check(draft, rulebook);
      if (toml && oneSideWillDo) found.delete("");
      if (toml && found.size === 0) return work(toml);
      const [where] = found.keys();
      if (typeof where === "number") return setOpen({ actor: where });
      const faulty = document.querySelector("main [aria-invalid=true]");
      if (faulty instanceof HTMLElement) faulty.focus();
      throw new Error(faultSentences(draft, rulebook, found)[0]);
    });
  // Marks the draft as saved, unless it was edited while the server answered.
  const markSaved = () => latest.current === draft && onChange({ ...draft, unsaved: false });
  const download = (/** @type {string} */ toml) => {
    save(`${draft.title.trim()}.toml`, new Blob([toml]));
    markSaved();
  };
  const saveFile = ifValid("The file was not saved.", download, true);
  const start = ifValid("The chase did not start.", async () => {
    const created = await create(scenarioOf(draft));
    markSaved();
    goToTable(created);
  });
  const rehearse = ifValid("It cannot be rehearsed yet.", () => setOpen({ rehearsal: true }));
  const onTryAlone = () => {
    onClose();
    run("The chase did not start.", () => tryAlone(scenarioOf(draft)));
  };
  /**
   * Opens a lone scenario file in place of the draft. Returns false for what may be sheets.
   * @param {File[]} files
   */
  async function openScenario([file, ...others]) {
    if (!file) return false;
    const isOwn = others.length === 0 && (await isOwnFile(file).catch(() => true));
    if (rulebook.reads_sheets && !isOwn) return false;
    onClose();
    run(`${file.name} did not load.`, async () => onEdit(await scenarioIn(file)));
    return true;
  }
  const onSheets = (/** @type {(File | string)[]} */ sources) => setOpen({ sheets: { sources } });
  const onFiles = async (/** @type {File[]} */ files) =>
    (await openScenario(files)) || onSheets(files);
  const onText = rulebook.reads_sheets
    ? (/** @type {string} */ text) => onSheets([text])
    : undefined;

  function dialog() {
    const { placement, rehearsal, sheets } = open;
    if (rehearsal) return h(RehearseDialog, { scenario: scenarioOf(draft), onTryAlone, onClose });
    if (sheets)
      return h(FromSheets, {
        editor,
        sources: sheets.sources,
        sideFor: ({ player }) =>
          sheets.side ??
          (Boolean(player) === isPlayersSide(draft, "quarry") ? "quarry" : "pursuer"),
        interceptFiles: openScenario,
        onClose,
      });
    if (actor)
      return h(ActorDialog, {
        actor,
        rulebook,
        faults: faults?.get(actor.id) ?? [],
        abilities: abilities?.[nameOf(actor)] ?? [],
        elsewhere: faultSentences(
          draft,
          rulebook,
          [...(faults ?? [])].filter(([where]) => where !== actor.id && where !== ""),
        ),
        onChange: (sheet) =>
          editor.change(replaced(draft, { ...actor, sheet, follows: {} }), {
            label: `Changed ${nameOf(actor)}.`,
          }),
        onClose,
      });
    if (!placement) return null;
    return h(StockDialog, {
      placement,
      rulebook,
      likelyPlayer: isPlayersSide(draft, placement.side),
      onAdd(newcomer, blank) {
        editor.change(added(draft, newcomer), {
          label: `Added ${newcomer.sheet.name ?? `a ${newcomer.type}`}.`,
        });
        setOpen(blank ? { actor: nextId(draft) } : {});
      },
      onClose,
    });
  }

  /** @param {"undo" | "redo"} direction */
  function step(direction) {
    const taken = travel(direction);
    const text = `${direction === "undo" ? "Undone" : "Redone"}: ${taken?.label}`;
    if (taken) setNews({ text, undoable: false });
  }
  useUndoKeys(step);
  /** @type {(label: string, direction: "undo" | "redo", keys: string) => unknown} */
  function historyButton(label, direction, keys) {
    const next = history[direction].at(-1);
    return h(Button, {
      label,
      icon: direction,
      iconOnly: true,
      tone: "quiet",
      hint: `${label} (${keys})${next ? `: ${next.label}` : ""}`,
      disabled: !next,
      onClick: () => step(direction),
    });
  }
  /** @param {boolean} undo */
  function closeNews(undo) {
    if (undo) travel("undo");
    setNews({ text: "", undoable: false });
    focusTitle();
  }

  const otherFaults = error
    ? [error]
    : faults?.get("")?.map((fault) => ({
        message: (fault.field === "characters" ? faultSentence : faultWithPlace)(fault),
      }));
  return html`<header class="prep-bar">
      ${h(Button, { label: "Back to the start page", icon: "back", iconOnly: true, tone: "quiet", onClick: onLeave })}
      <div class="title">
        <h1 tabindex="-1">${draft.title.trim() || "Untitled"}</h1>
        <p class="muted"><span class="ruleset">${rulebook.title} · </span><span role="status">${faults ? statusText(draft, faults, more) : "Not checked yet"}</span></p>
      </div>
      ${historyButton("Undo", "undo", "Ctrl+Z")}${historyButton("Redo", "redo", "Ctrl+Shift+Z")}
      <div class="row">
        ${h(FileButton, { label: "Open a file", multiple: true, onFiles, onText })}
        ${h(Button, { label: "Save as a file", icon: "download", onClick: saveFile })}
        ${h(SaveToLibrary, { items: [{ kind: "scenario", ruleset: rulebook.id, content: scenarioOf(draft) }], onSaved: markSaved })}
        ${h(Button, { label: "Rehearse", icon: "chart", onClick: rehearse })}
        ${h(Button, { label: "Start", icon: "play", tone: "primary", onClick: start })}
      </div>
    </header>
    <main class="prep">
      ${otherFaults && html`<div class="stray">${otherFaults.map(errorMessage)}</div>`}
      ${h(Parties, { editor, side: "quarry" })}${h(Parties, { editor, side: "pursuer" })}
      <div class="settings stack">${h(Settings, { editor, rulebooks })}</div>
      <div class="news" role="status">
        ${
          news.text &&
          html`<span>${news.text}</span>
            ${news.undoable && h(Button, { label: "Undo", icon: "undo", onClick: () => closeNews(true) })}
            ${h(Button, { label: "Dismiss", icon: "close", iconOnly: true, tone: "quiet", onClick: () => closeNews(false) })}`
        }
      </div>
      ${notice}
    </main>
    ${dialog()}`;
}
