// Shows the notices about who plays whom: after a lost seat, and for somebody who plays alone.
import { Button } from "../../ui/button.js";
import { useTabState } from "../../ui/hooks.js";
import { h, html } from "../../ui/html.js";
import { readStored } from "../../ui/storage.js";
import { listed } from "../../ui/words.js";
import { address } from "../state/address.js";
import { useTable } from "../state/context.js";
import { newRequest, SEAT } from "../state/seat-request.js";
import { plays } from "../state/selectors.js";
import { notice } from "./notice.js";

/**
 * Offers somebody with no character the earlier seat whose name they typed. Most often they are its
 * player, who has come back on another device or at a new address.
 */
function Namesake() {
  const { you, table } = useTable().panels;
  const [dismissed, setDismissed] = useTabState(`namesake:${address.id}`, false);
  const typed = (/** @type {Wire.SeatRow} */ { name }) =>
    name.replace(/ \(\d+\)$/, "").toLowerCase();
  const own = table.seats.find(({ id }) => id === you.seat);
  const old = own && table.seats.find((seat) => typed(seat) === typed(own));
  if (!old || old === own || own.characters.length > 0 || !address.token || dismissed) return null;
  const ask = () => {
    newRequest(old, readStored(SEAT));
    location.reload();
  };
  const held = old.characters.length > 0 ? `, with ${listed(old.characters)}` : "";
  return notice(
    "people",
    `${old.name} already has a seat here${held}. Is it yours?`,
    html`<div class="row">
      ${h(Button, { label: "Ask for it back", tone: "primary", onClick: ask })}
      ${h(Button, { label: "No", onClick: () => setDismissed(true) })}
    </div>`,
  );
}

/** @param {import("../state/context.js").Panels} panels */
function whomYouPlay(panels) {
  const own = panels.characters.filter(({ name }) => plays(panels, name));
  const sides = [...new Set(own.map(({ side }) => (side === "quarry" ? side : "pursuit")))];
  const who = listed(own.map(({ name }) => name));
  return `You are the ${sides.join(" and the ")}: ${who}. The autopilot plays the opponents.`;
}

export function SeatNotices() {
  const { panels } = useTable();
  const { you, table } = panels;
  const [alone, setAlone] = useTabState(`alone:${address.id}`, false);
  return html`<div role="status">
    ${h(Namesake, null)}
    ${
      alone &&
      you.role === "gm" &&
      !table.autopilot_stopped &&
      notice(
        "auto",
        whomYouPlay(panels),
        h(Button, { label: "Got it", onClick: () => setAlone(false) }),
      )
    }
  </div>`;
}
