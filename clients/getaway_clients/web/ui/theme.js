import { Button } from "./button.js";
import { h, useState } from "./html.js";
import { readStored, writeStored } from "./storage.js";

const root = document.documentElement;
root.dataset.theme = readStored("theme") ?? "";

/** @param {"" | "light" | "dark"} theme empty follows the device */
export function setTheme(theme) {
  root.dataset.theme = theme;
  writeStored("theme", theme || null);
}

const isDark = () =>
  root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;

/**
 * Draws the button that switches the theme. Pages follow the device's theme until it is pressed.
 * @param {{ iconOnly?: boolean, onChange?: () => void }} props
 */
export function ThemeButton({ iconOnly, onChange }) {
  const [dark, setDark] = useState(isDark);
  const other = dark ? "light" : "dark";
  return h(Button, {
    label: dark ? "Light theme" : "Dark theme",
    icon: dark ? "sun" : "moon",
    tone: "quiet",
    iconOnly,
    onClick() {
      setTheme(other);
      setDark(!dark);
      onChange?.();
    },
  });
}
