import { Button } from "./button.js";
import { h, useState } from "./html.js";
import { readStored, writeStored } from "./storage.js";

const root = document.documentElement;
root.dataset.theme = readStored("theme") ?? "";

const isDark = () =>
  root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;

/**
 * Draws the button that switches the theme. Pages follow the device's theme until it is pressed.
 * @param {{ iconOnly?: boolean }} props
 */
export function ThemeButton({ iconOnly }) {
  const [dark, setDark] = useState(isDark);
  const other = dark ? "light" : "dark";
  return h(Button, {
    label: dark ? "Light theme" : "Dark theme",
    icon: dark ? "sun" : "moon",
    tone: "quiet",
    iconOnly,
    onClick() {
      root.dataset.theme = other;
      writeStored("theme", other);
      setDark(!dark);
    },
  });
}
