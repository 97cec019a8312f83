// Draws a group of Extras as one row, which unfolds into a row for each member.
import { classes, html, useState } from "../../ui/html.js";
import { titled } from "../../ui/words.js";
import { useTable } from "../state/context.js";

/**
 * Gathers the members of each group among these actors, in the place of its first.
 * @param {import("../state/context.js").Panels} panels
 * @param {string[]} names
 */
export function inGroups({ characters }, names) {
  /** @type {Map<string, { name: string, members?: Wire.CharacterRow[] }>} */
  const found = new Map();
  for (const name of names) {
    const who = characters.find((each) => each.name === name);
    if (!who?.group) found.set(name, { name });
    else if (found.has(who.group)) found.get(who.group)?.members?.push(who);
    else found.set(who.group, { name: who.group, members: [who] });
  }
  return [...found.values()];
}

/**
 * Draws the group's name and a numbered mark for each member. Its children are the members' rows.
 * @param {{ members: Wire.CharacterRow[], children?: import("../../ui/html.js").Children }} props
 */
export function Members({ members, children }) {
  const { chase } = useTable().panels;
  const [open, setOpen] = useState(false);
  const group = members[0]?.group ?? "";
  const marks = members.map(({ name, conditions, boosts = [] }) => {
    const fate = chase.parties.find((party) => party.name === name)?.fate;
    const states = [...new Set([...conditions, ...(fate ? [fate] : [])])].map(titled);
    const isOut = Boolean(fate) || conditions.includes("incapacitated");
    const label = [name, ...states, ...boosts.map((boost) => boost.name)].join(", ");
    return { name, isOut, label, states: isOut ? [] : [...states, ...boosts.map((b) => b.name)] };
  });
  const states = marks.flatMap((mark) => mark.states);
  const toggled = (/** @type {Event} */ event) =>
    setOpen(/** @type {HTMLDetailsElement} */ (event.currentTarget).open);
  return html`<details class="members" open=${open} onToggle=${toggled}>
    <summary>
      <b>${group}</b>
      <small>${marks.filter(({ isOut }) => !isOut).length} of ${members.length} up</small>
      <span class="marks">
        ${marks.map(
          ({ name, isOut, label, states: own }) =>
            html`<i key=${name} class=${classes(isOut && "down", own.length > 0 && "marked")} role="img" aria-label=${label} title=${label}>${name.slice(group.length + 1)}</i>`,
        )}
      </span>
      ${[...new Set(states)].map(
        (state) =>
          html`<span class="chip condition">${states.filter((each) => each === state).length} ${state}</span>`,
      )}
    </summary>
    ${open && html`<ul>${children}</ul>`}
  </details>`;
}
