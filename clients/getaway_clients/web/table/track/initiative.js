// Draws the initiative order as a row of cards or scores.
import { faceOf } from "../../shared/track/cards.js";
import { classes, html, useLayoutEffect, useRef } from "../../ui/html.js";
import { figure } from "../cast/figure.js";
import { useTable } from "../state/context.js";
import { actorNamed } from "../state/selectors.js";

const STATUSES = { waiting: "", acting: "Acting", holding: "On hold", done: "Done" };

/** @param {string} card "QS", "10H" or "Joker" */
function playingCard(card) {
  const { rank, suit, name } = faceOf(card);
  const mark = html`<svg><use href="/static/pieces.svg#${suit}" /></svg>`;
  return html`<span key=${card} class="card ${suit}" role="img" aria-label=${name}>
    <span class="corner">${rank || "Joker"}${rank && mark}</span>
    <svg class="pip"><use href="/static/pieces.svg#${suit}" /></svg>
  </span>`;
}

/** @type {Array<Wire.SlotRow["status"]>} */
const SOONEST_FIRST = ["acting", "waiting", "holding", "done"];

/**
 * Returns one slot for each card, with all who hold it. Its name is that of whoever is up next.
 * @param {Wire.SlotRow[]} order
 */
function byCard(order) {
  /** @type {Array<Wire.SlotRow & { members: string[] }>} */
  const cards = [];
  for (const slot of order) {
    const last = cards.at(-1);
    if (!(slot.shared && last?.shared && last.card === slot.card && !slot.group && !last.group)) {
      cards.push({ ...slot, members: [...(slot.members ?? [slot.name])] });
      continue;
    }
    last.members.push(slot.name);
    if (SOONEST_FIRST.indexOf(slot.status) < SOONEST_FIRST.indexOf(last.status))
      Object.assign(last, { name: slot.name, status: slot.status });
  }
  return cards;
}

export function Initiative() {
  const table = useTable();
  const { order } = table.panels.initiative;
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const acting = order.find(({ status }) => status === "acting")?.name;
  useLayoutEffect(() => {
    const slot = /** @type {HTMLElement | null} */ (list.current?.querySelector(".acting"));
    list.current?.scrollTo({ left: slot ? slot.offsetLeft - 1.5 * slot.offsetWidth : 0 });
  }, [acting]);
  if (!order.length) return null;
  return html`<ol class="ribbon" ref=${list} aria-label="Initiative">
    ${byCard(order).map(({ name, status, card, score, group, members }) => {
      const many = members.length > 1;
      const face = card
        ? playingCard(card)
        : html`<span class="score"><b>${score ?? "?"}</b></span>`;
      return html`<li key=${members[0]} class=${classes(status, actorNamed(table.panels, name)?.side)}>
        ${figure(
          table,
          { kind: "initiative", name },
          html`${face}<span class="name" title=${members.join(", ")}>${group || name}</span>
            ${many && html`<span class="count" aria-label="${members.length} on this card">×${members.length}</span>`}`,
        )}
        <span class=${status === "done" ? "unseen" : "turn"}>${STATUSES[status]}</span>
      </li>`;
    })}
  </ol>`;
}
