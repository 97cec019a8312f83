// Keeps a player's first move on a phone's screen while what is above it grows.
import { useLayoutEffect, useRef } from "../../ui/html.js";

/** Scrolls the first offer into view, unless the player is typing or has scrolled on past it. */
function showFirstOffer() {
  const offer = document.querySelector(".offer");
  if (!offer || document.activeElement instanceof HTMLInputElement) return;
  if (offer.getBoundingClientRect().bottom > 0) offer.scrollIntoView({ block: "nearest" });
}

/**
 * Tells the stylesheets how much of the screen's top the notices and the status line cover.
 * @param {boolean} up it is this viewer's turn, on a narrow screen
 */
export function useControlsInView(up) {
  const isUp = useRef(up);
  isUp.current = up;
  useLayoutEffect(() => {
    const [pinned, status, hand] = [".pinned", ".screen .status", ".hand"].map(
      (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
    );
    const observer = new ResizeObserver(() => {
      const { style } = document.documentElement;
      style.setProperty("--pinned-height", `${pinned?.offsetHeight}px`);
      style.setProperty("--status-height", `${status?.offsetHeight}px`);
      if (isUp.current) showFirstOffer();
    });
    for (const part of [pinned, status, hand]) if (part) observer.observe(part);
    return () => observer.disconnect();
  }, []);
}
