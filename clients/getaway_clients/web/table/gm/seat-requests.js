// Shows the GM who is asking for their seat back, and takes the answer with one tap.
import { Button, icon } from "../../ui/button.js";
import { classes, h, html } from "../../ui/html.js";
import { errorMessage } from "../../ui/load.js";
import { listed } from "../../ui/words.js";
import { useAttempt, useTable } from "../state/context.js";

const MOST_SHOWN = 4;

/** @param {{ asked: Wire.SeatRequestRow, seats: Wire.SeatRow[] }} props */
function SeatRequest({ asked, seats }) {
  const { connectionState, send } = useTable();
  const { attempt, refusal } = useAttempt();
  const [seat, asker] = [asked.seat, asked.leaving].map((id) => seats.find((it) => it.id === id));
  if (!seat) return null;
  const inUse = connectionState.presence?.seats.includes(seat.id);
  const answer = (/** @type {boolean} */ grant) => () => {
    const sent = send({ type: "answer-seat-request", request: asked.id, grant });
    attempt(sent);
    return sent.catch(() => {}); // The button waits for this, so a second tap sends nothing.
  };
  return html`<div class=${classes("notice", inUse && "trouble")}>
    ${icon(inUse ? "warning" : "people")}
    <p>
      ${asker?.name ?? "Somebody"} asks for <b>${seat.name}</b>'s seat${seat.characters.length > 0 && ` (${listed(seat.characters)})`}.
      ${" Their screen shows "}<b>${asked.code}</b>.
      ${inUse && ` ${seat.name} is still connected, and would be cut off.`}
    </p>
    ${errorMessage(refusal)}
    <div class="row">
      ${h(Button, { label: `It's ${seat.name}`, tone: inUse ? undefined : "primary", onClick: answer(true) })}
      ${h(Button, { label: "Refuse", onClick: answer(false) })}
    </div>
  </div>`;
}

export function SeatRequests() {
  const { seats = [], seat_requests = [] } = useTable().liveView.panels.table ?? {};
  if (seat_requests.length === 0) return null;
  return html`<div class="seat-requests" role="status">
    ${seat_requests.slice(0, MOST_SHOWN).map((asked) => h(SeatRequest, { key: asked.id, asked, seats }))}
  </div>`;
}
