// Draws a card for each party, with its vehicle's state, its leads and its people.

import { pictureOf } from "../../shared/track/token.js";
import { icon } from "../../ui/button.js";
import { classes, h, html } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { counted, signed, titled } from "../../ui/words.js";
import { useTable } from "../state/context.js";
import { actorNamed, crewOf, seatOf } from "../state/selectors.js";
import { boostChip, counterChips } from "./boosts.js";
import { figure } from "./figure.js";
import { inGroups, Members } from "./group.js";

/** @import { Table } from "../state/context.js" */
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
 * Draws the ruleset's track of boxes, and any wounds beyond it as a number.
 * @param {Table} table
 * @param {Actor} actor
 */
function woundsOf(table, actor) {
  const { name, wounds, boxes = "" } = actor;
  const own = "wound_track" in actor ? actor.wound_track : null;
  const track = own ?? table.rulebook?.wound_track ?? 0;
  const box = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    html`<i class=${classes(at < wounds && "filled")} data-box=${boxes[at]?.toUpperCase()}></i>`;
  return figure(
    table,
    { kind: "wounds", name },
    html`<span class=${classes("wounds", track > 5 && "long")} role="img" aria-label="${name}: ${counted(wounds, "wound")}" title=${counted(wounds, "wound")}>
      ${Array.from({ length: track }, box)}
      ${wounds > track && html`<b>${track ? "+" : ""}${wounds - track}</b>`}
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

/**
 * @param {Table} table
 * @param {Wire.CharacterRow} character
 */
function pointsOf(table, { name, points }) {
  if (points == null) return null;
  const currency = table.rulebook?.currency;
  return figure(
    table,
    { kind: "points", name },
    html`<span class=${classes("points", !points && "none")} title=${currency}>
      <span class="unseen">${name}, ${currency}: </span>${points}
    </span>`,
  );
}

/**
 * Returns an actor's name, points and wounds, which share one line.
 * @param {Table} table
 * @param {Actor} actor
 */
const lineOf = (table, actor) => [
  nameOf(table, actor),
  "player" in actor && pointsOf(table, actor),
  woundsOf(table, actor),
];

/**
 * @param {Table} table
 * @param {Wire.CharacterRow} character
 */
function characterTags(table, character) {
  const { panels } = table;
  const { name } = character;
  const seat = seatOf(panels, name);
  return [
    seat &&
      html`<span class="chip player">${seat.id === panels.you.seat ? "You" : seat.name}</span>`,
    panels.table.autopilot.includes(name) &&
      html`<span class="chip player">${icon("auto")} Autopilot</span>`,
    conditionsOf(table, character),
    character.boosts?.map((boost) => boostChip(table, boost, name)),
    counterChips(table, character),
  ];
}

/**
 * @param {Table} table
 * @param {Wire.VehicleRow} vehicle
 */
const vehicleTags = (table, vehicle) => [
  conditionsOf(table, vehicle),
  vehicle.lost?.map((system) => html`<span class="chip condition">${system} lost</span>`),
  vehicle.driver === null && html`<span class="chip condition">No driver</span>`,
  vehicle.boosts?.map((boost) => boostChip(table, boost, vehicle.name)),
  counterChips(table, vehicle),
];

/** @param {{ name: string, drives: boolean }} props */
function Aboard({ name, drives }) {
  const table = useTable();
  const { characters, waiting } = table.panels;
  const character = characters.find((each) => each.name === name);
  if (!character) return null;
  return html`<li class=${classes("person", waiting.some(({ actor }) => actor === name) && "up")}>
    <span class="role">${drives && html`${icon("wheel")}<span class="unseen">Driver</span>`}</span>
    ${lineOf(table, character)}
    <span class="tags">${characterTags(table, character)}</span>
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
    track?.style === "cards" &&
      place != null &&
      gauge({ kind: "place", name }, `Card ${place}`, ""),
    track?.style === "route" &&
      gauge({ kind: "place", name }, `At ${track.labels?.[place ?? 0]}`, ""),
    leads
      .filter(({ pursuer }) => pursuer === name)
      .map(({ quarry, lead }) =>
        gauge({ kind: "lead", name: quarry, detail: name }, titled(lead), `vs ${quarry}`),
      ),
  ];
}

/** @param {{ members: Wire.CharacterRow[], driver: string | null }} props */
function GroupAboard({ members, driver }) {
  const rows = members.map(({ name }) => h(Aboard, { key: name, name, drives: name === driver }));
  return html`<li class="person">${h(Members, { members }, rows)}</li>`;
}

/**
 * Draws one card for the members of a group who are on foot.
 * @param {{ members: Wire.CharacterRow[], parties: Wire.PartyRow[] }} props
 */
function GroupAfoot({ members, parties }) {
  const table = useTable();
  const own = parties.filter(({ name }) => members.some((member) => member.name === name));
  const running = own.find(({ fate }) => !fate);
  const hidden = members.every(({ secrecy }) => secrecy === "hidden");
  const rows = own.map((party) => h(Party, { key: party.name, party }));
  return html`<li class=${classes("party", members[0]?.side, !running && "out", hidden && "ghost")}>
    ${h(Members, { members }, rows)}
    <div class="gauges">${running && gaugesOf(table, running)}</div>
  </li>`;
}

/** @param {{ party: Wire.PartyRow }} props */
function Party({ party }) {
  const table = useTable();
  const actor = actorNamed(table.panels, party.name);
  if (!actor) return null;
  const vehicle = "driver" in actor ? actor : undefined;
  const fate = party.fate ?? (vehicle?.wrecked ? "wrecked" : null);
  const hidden = actor.secrecy === "hidden";
  return html`<li class=${classes("party", party.side, fate && "out", hidden && "ghost")}>
    <div class="head">
      <svg class=${classes("plate", !vehicle && "afoot")} role="img" aria-label=${party.side} viewBox="0 0 64 32" preserveAspectRatio="xMidYMid slice">
        <use href=${pictureOf(party.down ? "down" : party.kind)} />
      </svg>
      ${lineOf(table, actor)}
    </div>
    <div class="gauges">${gaugesOf(table, party, vehicle)}</div>
    <div class="tags">
      ${hidden && html`<span class="chip secrecy">Hidden</span>`}
      ${fate && !actor.conditions.includes(fate) && html`<span class="chip fate">${titled(fate)}</span>`}
      ${"driver" in actor ? vehicleTags(table, actor) : characterTags(table, actor)}
    </div>
    ${
      vehicle &&
      html`<ul>
        ${inGroups(table.panels, crewOf(table.panels, party.name)).map(({ name, members }) =>
          members
            ? h(GroupAboard, { key: name, members, driver: vehicle.driver })
            : h(Aboard, { key: name, name, drives: name === vehicle.driver }),
        )}
      </ul>`
    }
  </li>`;
}

/**
 * Returns the parties in the scene, and then the hidden ones that this viewer knows of.
 * @param {import("../state/context.js").Panels} panels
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
  const sorted = new Map(parties.toSorted((a, b) => rank(a) - rank(b)).map((p) => [p.name, p]));
  const cards = inGroups(panels, [...sorted.keys()]).map(({ name, members }) => {
    const party = sorted.get(name);
    if (members) return h(GroupAfoot, { key: name, members, parties });
    return party && h(Party, { key: name, party });
  });
  return html`<section class="cast" aria-label="Vehicles and people">
    ${!parties.length && html`<p class="idle">Nobody is in this scene yet. The GM adds people and vehicles under Tools.</p>`}
    <ul>${cards}</ul>
  </section>`;
}
