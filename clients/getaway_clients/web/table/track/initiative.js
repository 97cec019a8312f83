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
    ${order.map(({ name, status, card, score }) => {
      const face = card
        ? playingCard(card)
        : html`<span class="score"><b>${score ?? "?"}</b></span>`;
      return html`<li key=${name} class=${classes(status, actorNamed(table.panels, name)?.side)}>
        ${figure(
          table,
          { kind: "initiative", name },
          html`${face}<span class="name" title=${name}>${name}</span>`,
        )}
        <span class=${status === "done" ? "unseen" : "turn"}>${STATUSES[status]}</span>
      </li>`;
    })}
  </ol>`;
}
