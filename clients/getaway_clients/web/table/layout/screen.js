// Draws the page of the GM, a player or a spectator. Stylesheets arrange it for the screen's size.
import { h, html, useEffect, useRef, useState } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { Cast } from "../cast/cast.js";
import { Journal } from "../journal/journal.js";
import { LatestAction, MissedLines } from "../journal/latest.js";
import { Offers } from "../offers/offers.js";
import { useTable } from "../state/context.js";
import { Initiative } from "../track/initiative.js";
import { Picture } from "../track/picture.js";
import { Header } from "./header.js";
import { Notices, Status } from "./status.js";

const Replay = lazy(async () => (await import("./replay.js")).Replay);

const SMALLEST = 0.5;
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

/**
 * Shrinks a spectator's board until all of it is in view, since nobody scrolls a TV.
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
    const timer = setTimeout(shrink, 100); // Wait until the track is redrawn at the last size.
    return () => clearTimeout(timer);
  });
  return { board, fit };
}

export function Screen() {
  const { panels, viewpoint } = useTable();
  const { role } = panels.you;
  const { board, fit } = useFit(role === "spectator", panels.chase.parties.length);
  const narrow = useNarrow();
  return html`<div class="screen for-${role}">
    <header>${h(Header, null)}${h(Notices, null)}${viewpoint && h(Replay, { viewpoint })}</header>
    <main>
      ${h(Status, null)}
      <div class="board" ref=${board} style=${{ "--fit": fit }}>
        <section class="scene-view" aria-label="The chase">${h(Picture, null)}${h(Initiative, null)}</section>
        ${!narrow && h(Cast, null)}
      </div>
      <div class="hand">
        ${role === "player" && !viewpoint && h(MissedLines, null)}
        ${h(LatestAction, null)}
        ${role !== "spectator" && h(Offers, null)}
      </div>
      ${narrow && h(Cast, null)}
      ${h(Journal, null)}
    </main>
  </div>`;
}
