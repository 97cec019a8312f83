// Shows what this viewer knows of a character or a vehicle.
import { AbilityList } from "../../shared/abilities.js";
import { SaveToLibrary } from "../../shared/library/save-button.js";
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html } from "../../ui/html.js";
import { errorMessage, lazy, useLoad } from "../../ui/load.js";
import { useAttempt, useTable, viewpointQuery } from "../state/context.js";
import { unclaimed } from "../state/selectors.js";
import { SheetValues } from "./sheet-values.js";

const ActorTools = lazy(async () => (await import("../gm/tools.js")).ActorTools);

const SHOWN_ELSEWHERE = ["name", "secrecy", "player"];

/**
 * Loads which of a character's abilities Getaway applies. The route knows only the current sheet,
 * so a replay gets no rows and shows the sheet's own lists.
 * @param {string} name
 */
function useAbilities(name) {
  const { panels, connectionState, viewpoint, api } = useTable();
  const sheet = panels.sheets[name];
  const isCharacter = panels.characters.some((each) => each.name === name);
  const wanted = Boolean(sheet) && isCharacter && viewpoint?.seq == null;
  /** @type {{ value?: Wire.AbilityRow[], error?: Error }} */
  const { value, error } = useLoad(
    wanted && connectionState.status === "live"
      ? () => api(`/abilities${viewpointQuery(viewpoint, { name })}`)
      : null,
    [name, wanted, JSON.stringify(sheet), connectionState.status],
  );
  return wanted ? { rows: value ?? [], error } : { rows: [] };
}

/** @param {{ name: string }} props */
export function SheetDialog({ name }) {
  const { panels, rulebook, viewpoint, send, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const { role, characters } = panels.you;
  const { rows, error } = useAbilities(name);
  const explained = rows.map(({ printed }) => printed);
  const known = Object.entries(panels.sheets[name] ?? {}).filter(
    ([key, value]) =>
      !SHOWN_ELSEWHERE.includes(key) &&
      !(Array.isArray(value) && value.every((each) => explained.includes(each))),
  );
  const isVehicle = panels.vehicles.some((each) => each.name === name);
  const schema = (isVehicle ? rulebook?.vehicle : rulebook?.character) ?? {};
  /** @type {(label: string, type: "claim" | "hand") => unknown} */
  const seating = (label, type) =>
    role === "player" &&
    !viewpoint &&
    h(Button, { label, onClick: () => attempt(send({ type, character: name }).then(close)) });
  return h(
    Dialog,
    { title: name, wide: known.length > 0 && !isVehicle, onClose: close },
    role === "gm" && h(ActorTools, { name }),
    html`${known.length ? h(SheetValues, { sheet: Object.fromEntries(known), schema }) : html`<p class="muted">Only the GM knows its numbers.</p>`}
    ${h(AbilityList, { rows })}
    ${role === "gm" && h(SaveToLibrary, { items: [{ kind: isVehicle ? "vehicle" : "character", ruleset: panels.encounter.ruleset, content: panels.sheets[name] ?? {} }] })}
    ${characters.includes(name) && seating("Give up this character", "hand")}
    ${unclaimed(panels).some((each) => each.name === name) && seating("Play this character", "claim")}`,
    errorMessage(refusal ?? error),
  );
}
