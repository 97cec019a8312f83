// Lists the table's seats on the page for joining, so that a player can ask for their own.
import { Button } from "../../ui/button.js";
import { h, html } from "../../ui/html.js";
import { request } from "../../ui/http.js";
import { useLoad } from "../../ui/load.js";
import { listed } from "../../ui/words.js";
import { address } from "../state/address.js";

/** @param {{ onAsk: (seat: Wire.SeatRow) => void }} props */
export function OldSeats({ onAsk }) {
  /** @type {{ value?: Wire.SeatRow[] }} */
  const { value: seats } = useLoad(
    () => request(`/api/encounters/${address.id}/seats`, { token: address.token }),
    [],
  );
  if (!seats?.length) return null;
  /** @param {Wire.SeatRow} seat */
  const row = (seat) =>
    html`<li key=${seat.id}>
      <span><b>${seat.name}</b> <span class="muted">${listed(seat.characters)}</span></span>
      ${h(Button, { label: "That's me", hint: `Ask the GM for ${seat.name}'s seat`, onClick: () => onAsk(seat) })}
    </li>`;
  return html`<section class="old-seats stack">
    <h3>Had a seat here before?</h3>
    <ul class="roster">${seats.map(row)}</ul>
  </section>`;
}
