// Shows who is connected, and lets the GM say who plays whom.
import { Button } from "../../ui/button.js";
import { Confirm, Dialog } from "../../ui/dialog.js";
import { h, html, inputChecked, inputValue, useState } from "../../ui/html.js";
import { errorMessage } from "../../ui/load.js";
import { counted } from "../../ui/words.js";
import { EMPTY_PANELS, useAttempt, useTable } from "../state/context.js";
import { seatOf } from "../state/selectors.js";
import { autopilotWith } from "./autopilot.js";
import { PersonalLink } from "./personal-link.js";
import { SeatRequests } from "./seat-requests.js";

/** @param {{ seat: Wire.SeatRow }} props */
function RemoveSeat({ seat }) {
  const { send, open } = useTable();
  const { attempt, refusal } = useAttempt();
  const back = () => open(h(SeatsDialog, null));
  return h(
    Confirm,
    {
      title: `Remove ${seat.name}?`,
      verb: "Remove the seat",
      onConfirm: () => attempt(send({ type: "remove-seat", seat: seat.id }).then(back)),
      onClose: back,
    },
    html`<p>
      Their page closes at once and their characters come back to you. They can join again unless
      you close the table to newcomers.
    </p>`,
    errorMessage(refusal),
  );
}

function ClearSeats() {
  const { liveView, send, open } = useTable();
  const { attempt, refusal } = useAttempt();
  const seats = liveView.panels.table?.seats ?? [];
  const [ticked, setTicked] = useState(/** @type {string[]} */ ([]));
  const keep = seats.map(({ id }) => id).filter((id) => ticked.includes(id));
  const back = () => open(h(SeatsDialog, null));

  /** @param {Wire.SeatRow} seat */
  const row = ({ id, name, characters }) => {
    const tick = (/** @type {Event} */ event) =>
      setTicked(inputChecked(event) ? [...keep, id] : keep.filter((other) => other !== id));
    return html`<li key=${id}>
      <span><b>${name}</b> <span class="muted">${characters.join(", ")}</span></span>
      <label class="check">
        <input type="checkbox" checked=${keep.includes(id)} onChange=${tick} />
        Keep<span class="unseen"> ${name}</span>
      </label>
    </li>`;
  };

  return h(
    Confirm,
    {
      title: "Clear seats",
      verb: `Remove ${counted(seats.length - keep.length, "seat")}`,
      onConfirm: () => attempt(send({ type: "clear-seats", keep }).then(back)),
      onClose: back,
    },
    html`<p>
        Tick the seats to keep. The others are removed and their characters come back to you. The
        table closes to newcomers, and the players' link is replaced.
      </p>
      <ul class="roster">${seats.map(row)}</ul>`,
    errorMessage(refusal),
  );
}

export function SeatsDialog() {
  const { liveView, connectionState, send, setViewpoint, open, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const panels = Object.assign({}, EMPTY_PANELS, liveView.panels);
  const { seats, autopilot, closed } = panels.table;
  const { presence } = connectionState;
  const viewAs = (/** @type {string} */ eyes) => () => {
    setViewpoint({ seq: null, eyes });
    close();
  };

  /** @param {Wire.SeatRow} seat */
  const seatRow = (seat) => {
    const state = presence?.seats.includes(seat.id) ? "Live" : "Offline";
    const allow = (/** @type {Event} */ event) =>
      attempt(send({ type: "allow-typed-dice", seat: seat.id, allowed: inputChecked(event) }));
    return html`<li key=${seat.id}>
      <span><b>${seat.name}</b> <span class="signal" data-state=${state}>${state === "Live" ? "Here" : "Away"}</span></span>
      <label class="check"><input type="checkbox" checked=${seat.typed_dice} onChange=${allow} />Real dice</label>
      ${h(Button, { label: `${seat.name}'s personal link`, icon: "invite", iconOnly: true, onClick: () => open(h(PersonalLink, { seat, onClose: () => open(h(SeatsDialog, null)) })) })}
      ${h(Button, { label: `View as ${seat.name}`, icon: "eye", iconOnly: true, onClick: viewAs(seat.id) })}
      ${h(Button, { label: `Remove ${seat.name}`, icon: "trash", iconOnly: true, onClick: () => open(h(RemoveSeat, { seat })) })}
    </li>`;
  };

  /** @param {Wire.CharacterRow} character */
  const characterRow = ({ name }) => {
    const hand = (/** @type {Event} */ event) =>
      attempt(send({ type: "hand", character: name, seat: inputValue(event) || null }));
    const automate = (/** @type {Event} */ event) =>
      attempt(send(autopilotWith(panels, name, inputChecked(event))));
    return html`<li key=${name}>
      <b>${name}</b>
      <select aria-label="Who plays ${name}" value=${seatOf(panels, name)?.id ?? ""} onChange=${hand}>
        <option value="">The GM</option>
        ${seats.map((seat) => html`<option value=${seat.id}>${seat.name}</option>`)}
      </select>
      <label class="check">
        <input type="checkbox" checked=${autopilot.includes(name)} onChange=${automate} />
        Autopilot<span class="unseen"> for ${name}</span>
      </label>
    </li>`;
  };

  const closeTable = (/** @type {Event} */ event) =>
    attempt(send({ type: "close-table", on: inputChecked(event) }));
  const opponents = panels.characters.filter(({ player }) => !player).map(({ name }) => name);
  const automateAll = () =>
    attempt(
      send({ type: "set-autopilot", characters: [...new Set([...autopilot, ...opponents])] }),
    );
  return h(
    Dialog,
    { title: "Seats", onClose: close },
    h(SeatRequests, null),
    errorMessage(refusal),
    html`<ul class="roster">
        <li>
          <span>
            <label class="check">
              <input type="checkbox" checked=${Boolean(closed)} onChange=${closeTable} />Closed to newcomers
            </label>
          </span>
          ${seats.length > 0 && h(Button, { label: "Clear seats…", onClick: () => open(h(ClearSeats, null)) })}
        </li>
        ${seats.map(seatRow)}
        <li>
          <span class="muted">
            ${!seats.length && "No player has joined. "}
            ${presence && `${counted(presence.gms, "GM")} and ${counted(presence.spectators, "spectator")} connected`}
          </span>
          ${h(Button, { label: "View as a spectator", icon: "eye", iconOnly: true, onClick: viewAs("spectator") })}
        </li>
      </ul>
      <h3 class="eyebrow">Who plays whom</h3>
      <ul class="roster">${panels.characters.map(characterRow)}</ul>
      ${opponents.length > 1 && h(Button, { label: "Put every opponent on autopilot", icon: "auto", onClick: automateAll })}`,
  );
}
