// Lets a player who has no character pick a free one.
import { pictureOf } from "../../shared/track/token.js";
import { h, html } from "../../ui/html.js";
import { useTable } from "../state/context.js";
import { crewOf, unclaimed } from "../state/selectors.js";

/** @param {{ character: Wire.CharacterRow }} props */
function Candidate({ character: { name, side } }) {
  const { panels, viewpoint, send, toastErrors } = useTable();
  const party = panels.chase.parties.find((each) => crewOf(panels, each.name).includes(name));
  const vehicle = panels.vehicles.find((each) => each.name === party?.name);
  const job = vehicle && `${vehicle.driver === name ? "Drives" : "Rides in"} ${vehicle.name}`;
  const claim = () => viewpoint || toastErrors(send({ type: "claim", character: name }));
  return html`<li>
    <button class="candidate ${side}" aria-disabled=${viewpoint !== null} onClick=${claim}>
      <svg class="plate" aria-hidden="true"><use href=${pictureOf(party?.kind ?? "foot")} /></svg>
      <b>${name}</b> <span>${job ?? "On foot"}</span>
    </button>
  </li>`;
}

export function Claim() {
  const free = unclaimed(useTable().panels);
  return html`<div class="claim stack">
    <h3>Pick your character</h3>
    ${!free.length && html`<p class="idle">None is free. The GM can hand you one, and you can watch meanwhile.</p>`}
    <ul>${free.map((character) => h(Candidate, { key: character.name, character }))}</ul>
  </div>`;
}
