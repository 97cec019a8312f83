// Asks before a move that is final, such as a surrender.
import { Confirm } from "../../ui/dialog.js";
import { h, html, useLayoutEffect } from "../../ui/html.js";
import { errorMessage } from "../../ui/load.js";
import { useAttempt, useTable } from "../state/context.js";

/** @param {{ id: string, values?: import("../state/context.js").Values }} props */
export function ConfirmOffer({ id, values }) {
  const { panels, takeOffer, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const offer = panels.offers.find((each) => each.id === id);
  useLayoutEffect(() => {
    if (!offer) close();
  }, [offer]);
  if (!offer) return null;
  const { label, action, confirm } = offer;
  const onConfirm = () => attempt(takeOffer(offer, values));
  return h(
    Confirm,
    { title: `${label}?`, verb: label, action, onConfirm, onClose: close },
    html`<p>${confirm}</p>`,
    errorMessage(refusal),
  );
}
