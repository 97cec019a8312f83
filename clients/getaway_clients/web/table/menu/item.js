import { Button } from "../../ui/button.js";
import { h } from "../../ui/html.js";

/**
 * Draws one button of the menu.
 * @param {string} label
 * @param {string} icon
 * @param {() => unknown} onClick
 */
export const menuItem = (label, icon, onClick) =>
  h(Button, { label, icon, tone: "quiet", onClick });
