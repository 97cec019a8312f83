// Shows the notices about who plays whom: after a lost seat, and for somebody who plays alone.
import { Button } from "../../ui/button.js";
import { useTabState } from "../../ui/hooks.js";
import { h, html } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { listed } from "../../ui/words.js";
import { address } from "../state/address.js";
import { useTable } from "../state/context.js";
import { plays } from "../state/selectors.js";
import { notice } from "./notice.js";

const ReplaceSeat = lazy(async () => (await import("../gm/seats.js")).ReplaceSeat);

/**
 * Pairs each seat that has no character with the seat whose name it asked for, if that has one.
 * Most often they are one player, who has come back on another device or at a new address.
 * @param {Wire.SeatRow[]} seats
 */
function namesakes(seats) {
  const asked = (/** @type {Wire.SeatRow} */ { name }) =>
    name.replace(/ \(\d+\)$/, "").toLowerCase();
  return seats.flatMap((seat, at) => {
    const earlier = seats.slice(0, at);
    const lost = earlier.find((each) => each.characters.length && asked(each) === asked(seat));
    return lost && seat.characters.length === 0 ? [{ seat, lost }] : [];
  });
}

/** @param {import("../state/context.js").Panels} panels */
function whomYouPlay(panels) {
  const own = panels.characters.filter(({ name }) => plays(panels, name));
  const sides = [...new Set(own.map(({ side }) => (side === "quarry" ? side : "pursuit")))];
  const who = listed(own.map(({ name }) => name));
  return `You are the ${sides.join(" and the ")}: ${who}. The autopilot plays the opponents.`;
}

export function SeatNotices() {
  const { panels, open } = useTable();
  const { you, table } = panels;
  const [alone, setAlone] = useTabState(`alone:${address.id}`, false);
  const [strangers, setStrangers] = useTabState(
    `strangers:${address.id}`,
    /** @type {string[]} */ ([]),
  );
  const pairs = namesakes(table.seats).filter(({ seat }) => !strangers.includes(seat.id));
  const own = pairs.find(({ seat }) => seat.id === you.seat);
  const first = you.role === "gm" && pairs[0];
  const held = (/** @type {Wire.SeatRow} */ lost) => listed(lost.characters);
  return html`<div role="status">
    ${
      own &&
      notice(
        "people",
        `A seat called ${own.lost.name} already plays ${held(own.lost)}. If that was you, ask the GM, who can give it back to you.`,
      )
    }
    ${
      first &&
      notice(
        "people",
        `${first.seat.name} has joined. Is that ${first.lost.name}, who plays ${held(first.lost)}?`,
        h(Button, { label: "The same player…", onClick: () => open(h(ReplaceSeat, first)) }),
        h(Button, {
          label: "Somebody else",
          onClick: () => setStrangers([...strangers, first.seat.id]),
        }),
      )
    }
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
