// Shows the notices about who can get in: requests for seats, and trouble with the shared address.
import { Button } from "../../ui/button.js";
import { h, html, useEffect, useState } from "../../ui/html.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { InviteDialog } from "../gm/invite.js";
import { SeatRequests } from "../gm/seat-requests.js";
import { address } from "../state/address.js";
import { useTable } from "../state/context.js";
import { notice } from "./notice.js";

const KNOWN = `shared-at:${address.id}`; // The address that the players are taken to have.

function SharingNotice() {
  const { connectionState, open } = useTable();
  const { state, address: now, problem } = connectionState.sharing ?? {};
  const [known, setKnown] = useState(readStored(KNOWN));
  const note = () => {
    writeStored(KNOWN, now ?? null);
    setKnown(now ?? null);
  };
  useEffect(() => void (now && !known && note()), [now]);
  const invite = () => {
    note();
    open(h(InviteDialog, null));
  };
  if (state === "down")
    return notice("warning", `Sharing is down: ${problem} Getaway keeps trying.`);
  if (state !== "on" || !known || known === now) return null;
  return notice(
    "invite",
    "The shared address is new, so the old links lead nowhere.",
    h(Button, { label: "Show the new link", tone: "primary", onClick: invite }),
  );
}

export const GmNotices = () =>
  html`<div role="status">${h(SharingNotice, null)}</div>${h(SeatRequests, null)}`;
