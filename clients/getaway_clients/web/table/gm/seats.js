// Shows who is connected, and lets the GM say who plays whom.
import { Button } from "../../ui/button.js";
import { Confirm, Dialog } from "../../ui/dialog.js";
import { h, html, inputChecked, inputValue, useState } from "../../ui/html.js";
import { errorMessage } from "../../ui/load.js";
import { counted, listed } from "../../ui/words.js";
import { EMPTY_PANELS, useAttempt, useTable } from "../state/context.js";
import { seatOf } from "../state/selectors.js";
import { autopilotWith } from "./autopilot.js";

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

/**
 * Gives a player who has lost their seat all that it had, in the seat that they have now.
 * @param {{ seat: Wire.SeatRow, lost: Wire.SeatRow }} props
 */
export function ReplaceSeat({ seat, lost }) {
  const { connectionState, send, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const replace = () => send({ type: "replace-seat", seat: lost.id, by: seat.id }).then(close);
  return h(
    Confirm,
    {
      title: `Is ${seat.name} the same player as ${lost.name}?`,
      verb: "Hand it over",
      onConfirm: () => attempt(replace()),
      onClose: close,
    },
    html`<p>
      ${seat.name} gets ${listed(lost.characters)}, with their secrets, and the old seat is removed.
      Anybody can type a name, so ask first.
    </p>`,
    connectionState.presence?.seats.includes(lost.id) &&
      html`<p class="fault">${lost.name} is still connected, and will be cut off.</p>`,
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

  const absent = seats.filter(
    ({ id, characters }) => characters.length > 0 && !presence?.seats.includes(id),
  );
  /** @param {Wire.SeatRow} seat */
  const takeOver = (seat) => {
    const pick = (/** @type {Event} */ event) => {
      const lost = absent.find(({ id }) => id === inputValue(event));
      if (lost) open(h(ReplaceSeat, { seat, lost }));
    };
    return html`<select aria-label="Whose lost seat ${seat.name} gets" value="" onChange=${pick}>
      <option value="">Was…</option>
      ${absent.map(({ id, name }) => html`<option value=${id}>${name}</option>`)}
    </select>`;
  };

  /** @param {Wire.SeatRow} seat */
  const seatRow = (seat) => {
    const state = presence?.seats.includes(seat.id) ? "Live" : "Offline";
    const allow = (/** @type {Event} */ event) =>
      attempt(send({ type: "allow-typed-dice", seat: seat.id, allowed: inputChecked(event) }));
    return html`<li key=${seat.id}>
      <span><b>${seat.name}</b> <span class="signal" data-state=${state}>${state === "Live" ? "Here" : "Away"}</span></span>
      ${seat.characters.length === 0 && absent.length > 0 && takeOver(seat)}
      <label class="check"><input type="checkbox" checked=${seat.typed_dice} onChange=${allow} />Real dice</label>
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
