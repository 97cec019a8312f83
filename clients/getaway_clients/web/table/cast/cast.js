// A card for each party: its vehicle's state, its leads and its people.
import { icon } from "../../ui/button.js";
import { classes, h, html } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { counted, signed, titled } from "../../ui/words.js";
import { useTable } from "../context.js";
import { pictureOf } from "../track/token.js";
import { crewOf, seatOf } from "../who.js";
import { figure } from "./figure.js";

/** @import { Table } from "../context.js" */
/** @typedef {Wire.VehicleRow | Wire.CharacterRow} Actor */

const SheetDialog = lazy(async () => (await import("./sheet.js")).SheetDialog);

/**
 * @param {Table} table
 * @param {Actor} actor
 */
function nameOf({ panels, open }, { name, secrecy }) {
  const mark = panels.you.role === "gm" && secrecy !== "open";
  return html`<button class="name" title=${name} aria-haspopup="dialog" onClick=${() => open(h(SheetDialog, { name }))}>
    <span>${name}</span>
    ${mark && html`<span class="secrecy" title=${titled(secrecy)}>${icon(secrecy === "masked" ? "mask" : "hidden")}<span class="unseen">${secrecy}</span></span>`}
  </button>`;
}

/**
 * @param {Table} table
 * @param {Actor} actor
 */
function woundsOf(table, { name, wounds, boxes = "" }) {
  const track = Math.max(table.rulebook?.wound_track ?? 0, wounds);
  const box = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    html`<i class=${classes(at < wounds && "filled")} data-box=${boxes[at]?.toUpperCase()}></i>`;
  return figure(
    table,
    { kind: "wounds", name },
    html`<span class=${classes("wounds", track > 5 && "long")} role="img" aria-label="${name}: ${counted(wounds, "wound")}" title=${counted(wounds, "wound")}>
      ${Array.from({ length: track }, box)}
    </span>`,
  );
}

/**
 * @param {Table} table
 * @param {Actor} actor
 */
const conditionsOf = (table, { name, conditions }) =>
  conditions.map((detail) =>
    figure(
      table,
      { kind: "condition", name, detail },
      html`<span class="chip condition">${titled(detail)}</span>`,
    ),
  );

/** @param {{ character: Wire.CharacterRow, drives?: boolean }} props */
function Person({ character, drives }) {
  const table = useTable();
  const { panels, rulebook } = table;
  const { name, points, boosts = [] } = character;
  const seat = seatOf(panels, name);
  const up = panels.waiting.some(({ actor }) => actor === name);
  return html`<li class=${classes("person", up && "up")}>
    <span class="role">${drives && html`${icon("wheel")}<span class="unseen">Driver</span>`}</span>
    ${nameOf(table, character)}
    ${
      points != null &&
      figure(
        table,
        { kind: "points", name },
        html`<span class=${classes("points", !points && "none")} title=${rulebook?.currency}>
          <span class="unseen">${name}, ${rulebook?.currency}: </span>${points}
        </span>`,
      )
    }
    ${woundsOf(table, character)}
    <span class="tags">
      ${seat && html`<span class="chip player">${seat.id === panels.you.seat ? "You" : seat.name}</span>`}
      ${panels.table.autopilot.includes(name) && html`<span class="chip player">${icon("auto")} Autopilot</span>`}
      ${conditionsOf(table, character)}
      ${boosts.map((boost) => html`<span class="chip">${signed(boost.value)} ${boost.name}</span>`)}
    </span>
  </li>`;
}

/**
 * @param {Table} table
 * @param {Wire.PartyRow} party
 * @param {Wire.VehicleRow} [vehicle]
 */
function gaugesOf(table, { name, place }, vehicle) {
  const { leads, track } = table.panels.chase;
  /** @type {(subject: import("./figure.js").Figure, value: unknown, label: string) => unknown} */
  const gauge = (subject, value, label) =>
    figure(
      table,
      subject,
      html`<span class="gauge"><b>${value}</b> <small>${label}</small></span>`,
    );
  const { handling, top_speed, unit } = vehicle ?? {};
  return [
    top_speed != null &&
      gauge({ kind: "top_speed", name }, top_speed, unit === "m" ? "m a round" : (unit ?? "")),
    handling != null && gauge({ kind: "handling", name }, signed(handling), "Handling"),
    track?.style === "race" && gauge({ kind: "place", name }, place ?? 0, `of ${track.length}`),
    track?.style === "route" && gauge({ kind: "place", name }, track.labels?.[place ?? 0], "now"),
    leads
      .filter(({ pursuer }) => pursuer === name)
      .map(({ quarry, lead }) =>
        gauge({ kind: "lead", name: quarry, detail: name }, titled(lead), `to ${quarry}`),
      ),
  ];
}

/** @param {{ party: Wire.PartyRow }} props */
function Party({ party }) {
  const table = useTable();
  const { panels } = table;
  const vehicle = panels.vehicles.find(({ name }) => name === party.name);
  const crew = crewOf(panels, party.name).flatMap((name) =>
    panels.characters.filter((character) => character.name === name),
  );
  const fate = party.fate ?? (vehicle?.wrecked ? "wrecked" : null);
  const hidden = (vehicle ?? crew[0])?.secrecy === "hidden";
  return html`<li class=${classes("party", party.side, fate && "out", hidden && "ghost")}>
    <div class="head">
      <svg class="plate" role="img" aria-label=${party.side}><use href=${pictureOf(party.kind)} /></svg>
      ${vehicle ? [nameOf(table, vehicle), woundsOf(table, vehicle)] : html`<span class="name muted">On foot</span>`}
    </div>
    <div class="gauges">${gaugesOf(table, party, vehicle)}</div>
    <div class="tags">
      ${hidden && html`<span class="chip secrecy">Hidden</span>`}
      ${fate && html`<span class="chip fate">${titled(fate)}</span>`}
      ${vehicle && conditionsOf(table, vehicle)}
      ${vehicle?.lost?.map((system) => html`<span class="chip condition">${system} lost</span>`)}
      ${vehicle?.driver === null && html`<span class="chip condition">No driver</span>`}
    </div>
    <ul>
      ${crew.map((character) => h(Person, { key: character.name, character, drives: character.name === vehicle?.driver }))}
    </ul>
  </li>`;
}

/**
 * The parties in the scene, and those that this viewer knows to be waiting off stage.
 * @param {import("../context.js").Panels} panels
 * @returns {Wire.PartyRow[]}
 */
function everyParty(panels) {
  const { chase, vehicles, characters, sheets } = panels;
  const aboard = vehicles.flatMap(({ name }) => crewOf(panels, name));
  const offStage = [...vehicles, ...characters.filter(({ name }) => !aboard.includes(name))]
    .filter(({ name }) => !chase.parties.some((party) => party.name === name))
    .map((actor) => {
      const kind = "driver" in actor ? (sheets[actor.name]?.kind ?? "car") : "foot";
      return { name: actor.name, side: actor.side, kind };
    });
  return [...chase.parties, ...offStage];
}

export function Cast() {
  const { panels } = useTable();
  const parties = everyParty(panels);
  const rank = (/** @type {Wire.PartyRow} */ { name, side }) => {
    const own = crewOf(panels, name).some((each) => panels.you.characters.includes(each));
    return own ? 0 : side === "quarry" ? 1 : 2;
  };
  return html`<section class="cast" aria-label="Vehicles and people">
    ${!parties.length && html`<p class="idle">Nobody is in this scene yet.</p>`}
    <ul>
      ${parties.toSorted((a, b) => rank(a) - rank(b)).map((party) => h(Party, { key: party.name, party }))}
    </ul>
  </section>`;
}
