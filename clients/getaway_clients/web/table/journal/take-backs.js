// Shows each request for a take-back: to the GM with what would go, and to its asker with the answer.
import { Button, icon } from "../../ui/button.js";
import { h, html, useLayoutEffect, useState } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { counted } from "../../ui/words.js";
import { useTable } from "../state/context.js";

/** @import { Children } from "../../ui/html.js" */

const RewindDialog = lazy(async () => (await import("../gm/history.js")).RewindDialog);

const ANSWERS = {
  granted: "The GM has taken your move back.",
  declined: "The GM lets your move stand.",
};

// The second click of a double click would land on the next request, which has moved up.
const onlyFirstClick = (/** @type {MouseEvent} */ event) =>
  event.detail > 1 && event.stopPropagation();

/** @type {(text: string, ...buttons: Children[]) => Children} */
const notice = (text, ...buttons) =>
  html`<div class="notice take-back" onClickCapture=${onlyFirstClick}>${icon("undo")}<p>${text}</p>${buttons}</div>`;

/**
 * Lists what a take-back would undo. It follows the game, and closes once the request is answered.
 * @param {{ seat: string }} props
 */
function TakeBackDialog({ seat }) {
  const { panels, close } = useTable();
  const { to, later } = panels.timeline.take_backs?.find((row) => row.seat === seat) ?? {};
  useLayoutEffect(() => {
    if (!to) close();
  }, [to]);
  if (!to) return null;
  const title = `Take back ${panels.table.seats.find(({ id }) => id === seat)?.name}'s move?`;
  /** @type {import("../../shared/socket.js").Command} */
  const command = { type: "grant-take-back", seat };
  return h(RewindDialog, { to, actions: later, title, verb: "Take it all back", command });
}

/** @param {{ request: Wire.TakeBackRow }} props */
function Request({ request: { seat, move, to, later } }) {
  const { panels, connectionState, send, open, toastErrors } = useTable();
  const name = panels.table.seats.find(({ id }) => id === seat)?.name;
  /** @type {(label: string, act: () => void) => Children} */
  const button = (label, act) => h(Button, { label, onClick: () => connectionState.busy || act() });
  const decline = button("Play on", () => toastErrors(send({ type: "decline-take-back", seat })));
  if (to === null)
    return notice(`${name} asks for a take-back, but has made no move lately.`, decline);
  /** @type {import("../../shared/socket.js").Command} */
  const command = { type: "grant-take-back", seat };
  const asks = `${name} asks to take back “${move}”.`;
  if (!later.length)
    return notice(
      asks,
      button("Take it back", () => toastErrors(send(command))),
      decline,
    );
  return notice(
    `${asks} ${counted(later.length, "later action")} would go with it.`,
    button("See what would go", () => open(h(TakeBackDialog, { seat }))),
    decline,
  );
}

export function TakeBacks() {
  const { panels, viewpoint } = useTable();
  const { table, timeline, you } = panels;
  const answer = table.take_back_answer;
  const [dismissed, setDismissed] = useState(false);
  useLayoutEffect(() => setDismissed(false), [answer]);
  if (viewpoint) return null;
  if (you.role === "gm")
    return timeline.take_backs?.map((request) => h(Request, { key: request.seat, request }));
  if (table.take_backs?.includes(you.seat ?? ""))
    return notice("You have asked the GM for a take-back.");
  return (
    answer &&
    !dismissed &&
    notice(ANSWERS[answer], h(Button, { label: "Got it", onClick: () => setDismissed(true) }))
  );
}
