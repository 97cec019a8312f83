// Draws a fight: each place on the line that somebody holds, with its melees and its vehicles.
import { pictureOf } from "../../shared/track/token.js";
import { classes, h, html } from "../../ui/html.js";
import { titled } from "../../ui/words.js";
import { useTable } from "../state/context.js";
import { crewOf } from "../state/selectors.js";
import { Fighter, Melees, meleesOf } from "./melees.js";

/** @import { Panels } from "../state/context.js" */
/** @typedef {{ who: Wire.CharacterRow, party: Wire.PartyRow }} Person */

const FEW = 2; // More members of a group than this, in the same state, are drawn as one.

/**
 * Returns everybody who has a place, with their party.
 * @param {Panels} panels
 * @returns {Person[]}
 */
function peopleOf(panels) {
  return panels.chase.parties.flatMap((party) => {
    const crew = crewOf(panels, party.name);
    const members = panels.characters.filter(({ name }) => crew.includes(name));
    // Whoever is hidden from others has a row for the GM, but takes no part.
    return members.filter(({ secrecy }) => secrecy !== "hidden").map((who) => ({ who, party }));
  });
}

/**
 * Sorts things into lists by a key, in the order in which each key first comes.
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => unknown[]} keyOf
 */
function alike(things, keyOf) {
  /** @type {Map<string, T[]>} */
  const lists = new Map();
  for (const thing of things) {
    const key = JSON.stringify(keyOf(thing));
    lists.set(key, [...(lists.get(key) ?? []), thing]);
  }
  return [...lists.values()];
}

/** @param {Person[]} people those who are in no melee */
function tags(people) {
  const sorted = people.map(({ who }) => who).toSorted((a, b) => a.side.localeCompare(b.side));
  return alike(sorted, (who) => [who.group || who.name, who.wounds, who.conditions]).flatMap(
    (same) =>
      (same.length > FEW ? same.slice(0, 1) : same).map((who) =>
        h(Fighter, { key: who.name, who, count: same.length > FEW ? same.length : 1 }),
      ),
  );
}

/**
 * @param {Wire.PartyRow} vehicle
 * @param {Person[]} aboard
 */
function parked({ name, side, kind, fate }, aboard) {
  return html`<li key=${name} class=${classes("parked", side, fate && "out")}>
    <svg viewBox="0 0 64 32" aria-hidden="true"><use href=${pictureOf(kind)} /></svg>
    <span>${name}${fate && html` <small>${titled(fate)}</small>`}</span>
    ${aboard.length > 0 && html`<ul class="fighters" aria-label="Aboard">${tags(aboard)}</ul>`}
  </li>`;
}

/** @param {Person[]} people */
function fallen(people) {
  const why = (/** @type {Person} */ { who, party }) =>
    titled(who.conditions.includes("dead") ? "dead" : (party.fate ?? ""));
  return alike(people, (person) => [why(person)]).map((same) => {
    const names = alike(same, ({ who }) => [who.group || who.name]).map((members) =>
      members.length > FEW
        ? `${members[0]?.who.group} ×${members.length}`
        : members.map(({ who }) => who.name).join(", "),
    );
    return html`<div><dt>${same[0] && why(same[0])}</dt><dd>${names.join(", ")}</dd></div>`;
  });
}

/** @param {{ children?: import("../../ui/html.js").Children }} props what goes under the picture */
export function Fight({ children }) {
  const { panels } = useTable();
  const { chase, initiative, waiting, you } = panels;
  const labels = chase.track?.labels ?? [];
  const people = peopleOf(panels);
  // Somebody who is out but still has a card, as the dying do, stays where they fell.
  const dealt = initiative.order.flatMap(({ name, members = [] }) => [name, ...members]);
  const present = people.filter(({ who, party }) => !party.fate || dealt.includes(who.name));
  const out = people.filter((person) => !present.includes(person));
  const followed =
    present.find(({ who }) => you.characters.includes(who.name)) ??
    present.find(({ who }) => who.name === waiting[0]?.actor) ??
    present.find(({ who }) => who.side === "quarry") ??
    present[0];
  const melees = meleesOf(panels);
  const inMelee = melees.flatMap(({ pursuers, quarry }) => [...pursuers, ...quarry]);
  const vehicles = chase.parties.filter(({ kind }) => kind !== "foot");
  const held = [...present.map(({ party }) => party), ...vehicles].map(({ place }) => place ?? 0);
  const places = [...new Set(held)].sort((a, b) => a - b);

  const spot = (/** @type {number} */ place) => {
    const here = present.filter(({ party }) => (party.place ?? 0) === place);
    const idle = here.filter(({ who }) => !inMelee.includes(who));
    const fought = melees.filter(({ quarry }) => here.some(({ who }) => who === quarry[0]));
    const gap = Math.abs(place - (followed?.party.place ?? place));
    const afoot = tags(idle.filter(({ party }) => party.kind === "foot"));
    const cover = vehicles
      .filter((vehicle) => (vehicle.place ?? 0) === place)
      .map((vehicle) =>
        parked(
          vehicle,
          idle.filter(({ party }) => party === vehicle),
        ),
      );
    return html`<li key=${place} class=${classes("spot", fought.length > 0 && "fought")}>
      <span class="band">${titled(labels[Math.min(gap, labels.length - 1)] ?? "")}</span>
      <div class="ground">
        ${h(Melees, { melees: fought })}
        ${afoot.length + cover.length > 0 && html`<ul class="fighters">${afoot}${cover}</ul>`}
      </div>
    </li>`;
  };
  return html`<figure class="track fight">
    <div class="picture">
      <p class="measured">${followed ? `Range from ${followed.who.name}` : "Nobody is left"}</p>
      <ol class="spots" aria-label="The fight">${places.map(spot)}</ol>
      ${chase.outcome && html`<p class="verdict">${titled(chase.outcome)}</p>`}
    </div>
    ${out.length > 0 && html`<dl class="facts">${fallen(out)}</dl>`}
    ${children}
  </figure>`;
}
