// Keeps a player's chime and theme with their seat, since a browser keeps them only by address.
import { useEffect } from "../../ui/html.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { setTheme } from "../../ui/theme.js";

/** @returns {Required<Wire.Preferences>} */
function onThisDevice() {
  const theme = readStored("theme");
  return {
    muted: readStored("muted") !== null,
    theme: theme === "light" || theme === "dark" ? theme : "",
  };
}

/**
 * Gives the seat this device's preferences. If that fails, they still hold on this device.
 * @param {import("./context.js").Table["send"]} send
 */
export const savePreferences = (send) =>
  send({ type: "set-preferences", preferences: onThisDevice() }).catch(() => {});

/**
 * Applies the seat's preferences to this device. A seat that has none yet takes the device's.
 * @param {Wire.Panels} panels
 * @param {import("./context.js").Table["send"]} send
 */
export function useSeatPreferences({ you, table }, send) {
  const kept = table?.preferences;
  useEffect(() => {
    if (kept) {
      writeStored("muted", kept.muted ? "yes" : null);
      setTheme(kept.theme ?? "");
    } else if (you?.seat && Object.values(onThisDevice()).some(Boolean)) savePreferences(send);
  }, [you?.seat, kept?.muted, kept?.theme]);
}
