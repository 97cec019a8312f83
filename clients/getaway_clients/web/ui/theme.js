import { Button } from "./button.js";
import { h, useState } from "./html.js";
import { recall, remember } from "./storage.js";

const root = document.documentElement;
root.dataset.theme = recall("theme") ?? "";

const isDark = () =>
  root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;

/**
 * Pages follow the device's theme until this is pressed.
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
      remember("theme", other);
      setDark(!dark);
    },
  });
}
