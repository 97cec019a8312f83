import "./double-click.js";
import { classes, html, useRef, useState } from "./html.js";
import { ICONS } from "./icons.js";

/**
 * Draws an icon from icons.js. Screen readers skip it, since the words beside it carry the
 * meaning.
 * @param {string} name
 */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/**
 * @typedef {object} ButtonProps
 * @property {string} label
 * @property {() => unknown} [onClick] left out, the button submits its form. If it returns a
 *   promise, the button takes no other click until that settles.
 * @property {"primary" | "quiet" | "danger"} [tone]
 * @property {string} [icon]
 * @property {boolean} [iconOnly] the label is then for screen readers and the tooltip
 * @property {string} [hint] the tooltip
 * @property {boolean} [disabled]
 * @property {boolean} [pressed]
 * @property {string} [action] the action of the offer that it takes
 */

/** @param {ButtonProps} props */
export function Button(props) {
  const { label, onClick, tone, icon: picture, iconOnly, hint, disabled, pressed, action } = props;
  const working = useRef(false);
  const [, redraw] = useState(false);
  const setWorking = (/** @type {boolean} */ now) => {
    working.current = now;
    redraw(now);
  };
  function click() {
    if (working.current) return;
    const work = onClick?.();
    if (!(work instanceof Promise)) return;
    setWorking(true);
    work.finally(() => setWorking(false));
  }
  return html`<button
    type=${onClick ? "button" : "submit"}
    class=${classes("button", tone, iconOnly && "square")}
    title=${hint ?? (iconOnly ? label : undefined)}
    disabled=${disabled}
    aria-pressed=${pressed}
    aria-disabled=${working.current || undefined}
    data-action=${action}
    onClick=${onClick && click}
  >
    ${picture && icon(picture)}<span class=${classes("label", iconOnly && "unseen")}>${label}</span>
  </button>`;
}
