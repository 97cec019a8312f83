// The page of the GM, a player or a spectator. Stylesheets arrange it for the size of the screen.
import { h, html, useEffect, useRef, useState } from "../ui/html.js";
import { lazy } from "../ui/load.js";
import { SceneBoosts } from "./cast/boosts.js";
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

const SMALLEST = 0.5;
const NARROW = matchMedia("(width < 50rem)");

/** On a phone the moves come before the cast, for the keyboard and screen readers as for the eye. */
function useNarrow() {
  const [narrow, setNarrow] = useState(NARROW.matches);
  useEffect(() => {
    const follow = () => setNarrow(NARROW.matches);
    NARROW.addEventListener("change", follow);
    return () => NARROW.removeEventListener("change", follow);
  }, []);
  return narrow;
}

/**
 * Nobody is there to scroll a TV, so its board shrinks until all of it is in view.
 * @param {boolean} unattended
 * @param {number} parties
 */
function useFit(unattended, parties) {
  const board = useRef(/** @type {HTMLElement | null} */ (null));
  const [fit, setFit] = useState(1);
  useEffect(() => {
    const reset = () => setFit(1);
    reset();
    addEventListener("resize", reset);
    return () => removeEventListener("resize", reset);
  }, [unattended, parties]);
  useEffect(() => {
    if (!unattended || fit <= SMALLEST) return;
    const shrink = () => {
      const { scrollHeight = 0, clientHeight = 0 } = board.current ?? {};
      if (scrollHeight > clientHeight + 1) setFit(fit * 0.93);
    };
    const timer = setTimeout(shrink, 100); // once the track has been drawn to the last size
    return () => clearTimeout(timer);
  });
  return { board, fit };
}

export function Screen() {
  const { panels, lens } = useTable();
  const { role } = panels.you;
  const { board, fit } = useFit(role === "spectator", panels.chase.parties.length);
  const narrow = useNarrow();
  return html`<div class="screen for-${role}">
    <header>${h(Header, null)}${h(Notices, null)}${lens && h(Replay, { lens })}</header>
    <main>
      ${h(Status, null)}
      <div class="board" ref=${board} style=${{ "--fit": fit }}>
        <section class="stage" aria-label="The chase">${h(Track, null, h(SceneBoosts, null))}${h(Initiative, null)}</section>
        ${!narrow && h(Cast, null)}
      </div>
      <div class="hand">
        ${role === "player" && !lens && h(Missed, null)}
        ${h(Latest, null)}
        ${role !== "spectator" && h(Offers, null)}
      </div>
      ${narrow && h(Cast, null)}
      ${h(Journal, null)}
    </main>
  </div>`;
}
