// Draws one side's vehicles with their crews, and its people on foot.
import { faultWithPlace } from "../../forms/faults.js";
import { summaryOf } from "../../forms/summary.js";
import { Button, icon } from "../../ui/button.js";
import { classes, h, html, inputValue } from "../../ui/html.js";
import { titled } from "../../ui/words.js";
import { partyPicture } from "../pictures.js";
import { duplicated, seated } from "./cast-changes.js";
import { allOf, crewOf, nameOf, sideOf } from "./draft.js";

/** @import { Actor, Draft, Side } from "./draft.js" */
/**
 * @typedef {object} DraftEditor
 * @property {Draft} draft
 * @property {Wire.Rulebook} rulebook
 * @property {import("./faults.js").Faults | undefined} faults
 * @property {(draft: Draft, step: import("./undo.js").Step) => void} change
 * @property {(actor: Actor) => void} edit
 * @property {(actor: Actor) => void} remove
 * @property {(placement: import("./stock.js").Placement) => void} addFromStock
 * @property {(side: Side) => void} fromSheets
 */

const SIDES = { quarry: ["The quarry", "Who runs"], pursuer: ["The pursuit", "Who gives chase"] };

/**
 * @param {DraftEditor} editor
 * @param {Actor} who
 */
function seatPicker({ draft, change }, who) {
  const vehicles = allOf(draft, "vehicle");
  const now = who.seat ? `${who.seat.drives ? "Driver" : "Passenger"} ${who.seat.vehicle}` : "";
  const move = (/** @type {Event} */ event) => {
    const [role, id] = inputValue(event).split(" ");
    change(
      seated(draft, who, role ? { vehicle: Number(id), drives: role === "Driver" } : undefined),
      { label: `Moved ${nameOf(who)}.` },
    );
    // Restore the focus, because the row is drawn anew on another card.
    requestAnimationFrame(() => document.getElementById(`seat-${who.id}`)?.focus());
  };
  const seats = (/** @type {Actor} */ vehicle) =>
    html`<optgroup label=${nameOf(vehicle)}>
      ${["Driver", "Passenger"].map(
        (role) =>
          html`<option value="${role} ${vehicle.id}" aria-label="${role} of ${nameOf(vehicle)}">${role}</option>`,
      )}
    </optgroup>`;
  return (
    vehicles.length > 0 &&
    html`<select id="seat-${who.id}" aria-label="Seat of ${nameOf(who)}" value=${now} onChange=${move}>
      <option value="">On foot</option>
      ${vehicles.map(seats)}
    </select>`
  );
}

/**
 * @param {DraftEditor} editor
 * @param {Actor} actor
 * @param {import("../../ui/html.js").Children} picture
 */
function member(editor, actor, picture) {
  const { draft, rulebook, faults, change, edit, remove } = editor;
  const { id, type, sheet, seat } = actor;
  const [name, own] = [nameOf(actor), faults?.get(id) ?? []];
  const copy = crewOf(draft, actor).length > 0 ? `${name} with its crew` : name;
  const tool = /** @type {const} */ ({ iconOnly: true, tone: "quiet" });
  return html`<div key=${id} class=${classes("member", type, own.length > 0 && "faulty")}>
    ${picture}
    <button class="who" title="Edit" onClick=${() => edit(actor)}>
      <span class="unseen">Edit </span>
      <b>${name}</b>${icon("edit")}
      ${sheet.player && html` <span class="chip player">Player</span>`}
      ${sheet.secrecy && html` <span class="chip secrecy">${titled(sheet.secrecy)}</span>`}
      ${seat && sheet.side && html` <span class="chip allegiance ${sheet.side}">${titled(sheet.side)}</span>`}
      <span class="muted summary">${summaryOf(rulebook[type], sheet)}</span>
    </button>
    ${type === "character" && seatPicker(editor, actor)}
    <span class="tools">
      ${h(Button, {
        ...tool,
        label: `Duplicate ${copy}`,
        icon: "copy",
        onClick: () =>
          change(duplicated(draft, actor), { label: `Duplicated ${copy}.`, announced: true }),
      })}
      ${h(Button, { ...tool, label: `Remove ${name}`, icon: "trash", onClick: () => remove(actor) })}
    </span>
    ${own.map((fault) => html`<p class="fault">${icon("warning")} ${faultWithPlace(fault, rulebook[type])}</p>`)}
  </div>`;
}

/**
 * @param {DraftEditor} editor
 * @param {Actor} actor a vehicle, or somebody on foot
 */
function party(editor, actor) {
  const isVehicle = actor.type === "vehicle";
  const kind = actor.sheet.kind ?? editor.rulebook.vehicle.properties.kind?.default;
  const crew = crewOf(editor.draft, actor);
  const drives = !crew[0]?.seat?.drives;
  const role = drives ? "driver" : "passenger";
  const addCrew = () =>
    editor.addFromStock({
      title: `A ${role} for ${nameOf(actor)}`,
      type: "character",
      side: sideOf(editor.draft, actor),
      seat: { vehicle: actor.id, drives },
    });
  return html`<li key=${actor.id} class="party-card">
    ${member(editor, actor, html`<span class="picture-frame">${partyPicture(isVehicle ? kind : "foot")}</span>`)}
    ${crew.map((who) => member(editor, who, icon(who.seat?.drives ? "wheel" : "people")))}
    ${
      isVehicle &&
      html`<button class=${classes("add-crew", drives && "wanted")} onClick=${addCrew}>
        ${icon("plus")}Add a ${role}<span class="unseen"> to ${nameOf(actor)}</span>
      </button>`
    }
  </li>`;
}

/** @param {{ editor: DraftEditor, side: Side }} props */
export function Parties({ editor, side }) {
  const { draft, rulebook, addFromStock, fromSheets } = editor;
  const [heading, who] = SIDES[side];
  const parties = draft.cast.filter((actor) => !actor.seat && sideOf(draft, actor) === side);
  /** @type {(label: string, type: Actor["type"]) => unknown} */
  const add = (label, type) =>
    h(Button, {
      label,
      icon: "plus",
      onClick: () => addFromStock({ title: `${heading}: ${label.toLowerCase()}`, type, side }),
    });
  return html`<section class="side stack ${side}" aria-labelledby=${side}>
    <h2 id=${side} tabindex="-1">${heading}</h2>
    ${
      parties.length > 0
        ? html`<ul class="stack">${parties.map((actor) => party(editor, actor))}</ul>`
        : html`<p class="vacant">${partyPicture("car")}${who}? Nobody yet.</p>`
    }
    <div class="row">
      ${add("Add a vehicle", "vehicle")}${add("Add somebody on foot", "character")}
      ${rulebook.reads_sheets && h(Button, { label: "Add from sheets", icon: "upload", onClick: () => fromSheets(side) })}
    </div>
  </section>`;
}
