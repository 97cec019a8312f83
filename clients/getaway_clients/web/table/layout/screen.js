// Draws the page of the GM, a player or a spectator. Stylesheets arrange it for the screen's size.
import { h, html, useEffect, useState } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { Cast } from "../cast/cast.js";
import { UnreadChat } from "../journal/chat.js";
import { Journal } from "../journal/journal.js";
import { LastTime } from "../journal/last-time.js";
import { LatestAction, MissedLines } from "../journal/latest.js";
import { Offers } from "../offers/offers.js";
import { useTable } from "../state/context.js";
import { isMyTurn } from "../state/selectors.js";
import { Initiative } from "../track/initiative.js";
import { Picture } from "../track/picture.js";
import { useControlsInView } from "./controls-in-view.js";
import { useFit } from "./fit.js";
import { Header } from "./header.js";
import { SeatNotices } from "./seat-notices.js";
import { Notices, Status } from "./status.js";

const GmNotices = lazy(async () => (await import("./gm-notices.js")).GmNotices);
const Replay = lazy(async () => (await import("./replay.js")).Replay);

const NARROW = matchMedia("(width < 50rem)");

/**
 * Returns whether the screen is narrow. The moves then come before the cast in the DOM, so that the
 * keyboard and screen readers follow the visible order.
 */
function useNarrow() {
  const [narrow, setNarrow] = useState(NARROW.matches);
  useEffect(() => {
    const follow = () => setNarrow(NARROW.matches);
    NARROW.addEventListener("change", follow);
    return () => NARROW.removeEventListener("change", follow);
  }, []);
  return narrow;
}

export function Screen() {
  const { panels, liveView, viewpoint } = useTable();
  const { role } = panels.you;
  const { box, fit } = useFit(role === "spectator", panels.chase.parties.length);
  const narrow = useNarrow();
  const chats = liveView.panels.you?.role !== "spectator";
  useControlsInView(narrow && !viewpoint && isMyTurn(panels));
  return html`<div class="screen for-${role}">
    <header>
      ${h(Header, null)}
      <div class="pinned">
        ${h(Notices, null)}${viewpoint ? h(Replay, { viewpoint }) : h(SeatNotices, null)}
        ${liveView.panels.you?.role === "gm" && h(GmNotices, {})}
      </div>
    </header>
    <main>
      ${h(Status, null, chats && h(UnreadChat, null))}
      <div class="board" ref=${box} style=${{ "--fit": fit }}>
        <section class="scene-view" aria-label="The chase">${h(Picture, null)}${h(Initiative, null)}</section>
        ${!narrow && h(Cast, null)}
      </div>
      <div class="hand">
        ${role === "player" && !viewpoint && h(LastTime, null)}
        ${role === "player" && !viewpoint && h(MissedLines, null)}
        ${h(LatestAction, null)}
        ${role !== "spectator" && h(Offers, null)}
      </div>
      ${narrow && h(Cast, null)}
      ${h(Journal, null)}
    </main>
  </div>`;
}
