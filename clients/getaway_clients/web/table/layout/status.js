// Shows who is being waited for, and notices such as an outage or a request for a take-back.
import { Button } from "../../ui/button.js";
import { classes, h, html, useState } from "../../ui/html.js";
import { listed } from "../../ui/words.js";
import { TakeBacks } from "../journal/take-backs.js";
import { EMPTY_PANELS, useTable } from "../state/context.js";
import { actorNamed, isMyTurn, plays } from "../state/selectors.js";
import { outcomeText } from "../track/outcome.js";
import { notice } from "./notice.js";

/** @import { Panels } from "../state/context.js" */

/** @param {Panels} panels */
function headline(panels) {
  const { chase, table, waiting, you } = panels;
  if (table.paused) return { lead: "Paused", rest: "The GM has stopped play for now" };
  if (chase.outcome) return { lead: outcomeText(chase), rest: "The scene is decided" };
  const mine = waiting.filter(({ actor }) => plays(panels, actor));
  const rows = mine.length ? mine : waiting;
  const obvious = mine.length === 1 && (mine[0]?.actor === null || you.characters.length === 1);
  const prompts = [...new Set(rows.map((row) => row.prompt))].map((prompt) => {
    const names = rows.filter((row) => row.prompt === prompt).map((row) => row.actor ?? "the GM");
    const shown = names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} others`] : names;
    return obvious ? prompt : `${listed(shown)} ${prompt}`;
  });
  return {
    lead: mine.length ? "Your turn" : "Waiting for",
    rest: prompts.join("; ") || "the GM",
  };
}

/** @param {Panels} panels */
export function statusText(panels) {
  const { lead, rest } = headline(panels);
  return `${lead}: ${rest}.`;
}

/** @param {{ children?: import("../../ui/html.js").Children }} props */
export function Status({ children }) {
  const { panels: shown, viewpoint } = useTable();
  // A replay is drawn as for a spectator, so that it never says "Your turn".
  const panels = viewpoint?.seq == null ? shown : { ...shown, you: EMPTY_PANELS.you };
  const { lead, rest } = headline(panels);
  const { round } = panels.initiative;
  const side = actorNamed(panels, panels.waiting[0]?.actor)?.side;
  return html`<div class=${classes("status", side, isMyTurn(panels) && "up")}>
    <p><strong>${lead}</strong> <span>${rest}</span></p>
    ${children}
    ${round > 0 && html`<p class="round">Round <b>${round}</b></p>`}
  </div>`;
}

export function Notices() {
  const { connectionState, panels, viewpoint, send, toastErrors } = useTable();
  const { table, you } = panels;
  /**
   * @param {string} label
   * @param {import("../../shared/socket.js").Command} command
   */
  const answer = (label, command) =>
    you.role === "gm" &&
    !viewpoint &&
    h(Button, { label, onClick: () => toastErrors(send(command)) });
  const [lossesSeen, setLossesSeen] = useState(0);
  const check = you.role === "gm" ? " Check the seats, and any link that you replaced." : "";
  const unsent = connectionState.busy ? " Your move will be sent when it is back." : "";
  return html`<div class="notices" role="status">
    ${connectionState.status === "offline" && notice("warning", `Offline. ${connectionState.reason} Reconnecting…${unsent}`)}
    ${
      connectionState.status === "live" &&
      connectionState.storeAway &&
      notice("warning", `The server cannot use its storage, so play is on hold.${unsent}`)
    }
    ${
      connectionState.losses > lossesSeen &&
      you.role !== "spectator" && // Nobody could dismiss it on a stream.
      notice(
        "warning",
        `The server's storage lost the latest moves, so play has gone back.${check}`,
        h(Button, { label: "Got it", onClick: () => setLossesSeen(connectionState.losses) }),
      )
    }
    ${h(TakeBacks, null)}
    ${
      you.role === "gm" &&
      table.autopilot_stopped &&
      table.autopilot.length > 0 &&
      notice(
        "auto",
        "The autopilot stopped when play was taken back.",
        answer("Resume autopilot", { type: "set-autopilot", characters: table.autopilot }),
      )
    }
    ${
      table.archived &&
      notice(
        "archive",
        "This encounter is archived.",
        answer("Reopen", { type: "archive", on: false }),
      )
    }
  </div>`;
}
