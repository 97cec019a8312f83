// The page of the GM, a player or a spectator. Stylesheets arrange it for the size of the screen.
import { classes, h, html } from "../ui/html.js";
import { lazy } from "../ui/load.js";
import { Cast } from "./cast/cast.js";
import { useTable } from "./context.js";
import { Header } from "./header.js";
import { Initiative } from "./initiative.js";
import { Journal } from "./journal/journal.js";
import { Latest, Missed } from "./journal/latest.js";
import { Offers } from "./offers/offers.js";
import { Notices, Status } from "./status.js";
import { Track } from "./track/track.js";

const Replay = lazy(async () => (await import("./replay.js")).Replay);

const CROWD = 6; // parties

export function Screen() {
  const { panels, lens } = useTable();
  const { role } = panels.you;
  const crowded = panels.chase.parties.length > CROWD;
  return html`<div class=${classes("screen", `for-${role}`, crowded && "crowded", lens && "past")}>
    <header>${h(Header, null)}${h(Notices, null)}${lens && h(Replay, { lens })}</header>
    <main>
      ${h(Status, null)}
      <div class="board">
        <section class="stage" aria-label="The chase">${h(Track, null)}${h(Initiative, null)}</section>
        ${h(Cast, null)}
      </div>
      <div class="hand">
        ${role === "player" && !lens && h(Missed, null)}
        ${h(Latest, null)}
        ${role !== "spectator" && h(Offers, null)}
      </div>
      ${h(Journal, null)}
    </main>
  </div>`;
}
