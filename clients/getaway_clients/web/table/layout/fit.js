// Shrinks a part of the page until all of it is in view, since nobody scrolls a TV or a stream.
import { useEvent } from "../../ui/hooks.js";
import { useEffect, useRef, useState } from "../../ui/html.js";

const SMALLEST = 0.5;

/**
 * Returns a ref for the box that must not overflow, and the zoom at which its content fits.
 * @param {boolean} unattended
 * @param {number} parties it starts again from full size when their number changes
 */
export function useFit(unattended, parties) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [fit, setFit] = useState(1);
  useEvent("resize", () => setFit(1));
  useEffect(() => setFit(1), [unattended, parties]);
  useEffect(() => {
    if (!unattended || fit <= SMALLEST) return;
    const shrink = () => {
      const { scrollHeight = 0, clientHeight = 0 } = box.current ?? {};
      if (scrollHeight > clientHeight + 1) setFit(fit * 0.93);
    };
    const timer = setTimeout(shrink, 100); // Wait until the track is redrawn at the last size.
    return () => clearTimeout(timer);
  });
  return { box, fit };
}
