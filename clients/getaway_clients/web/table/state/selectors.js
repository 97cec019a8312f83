// Answers questions about seats, crews and turns from the panels.

/** @import { Panels } from "./context.js" */

/**
 * @param {Panels} panels
 * @param {string | null} character
 */
export const seatOf = ({ table }, character) =>
  table.seats.find((seat) => character !== null && seat.characters.includes(character));

/**
 * Returns whether this viewer plays a character. The GM plays all that nobody else does.
 * @param {Panels} panels
 * @param {string | null} character null is the GM in person
 */
export function plays(panels, character) {
  const { you, table } = panels;
  if (character === null) return you.role === "gm";
  if (table.autopilot.includes(character) && !table.autopilot_stopped) return false;
  return you.role === "gm" ? !seatOf(panels, character) : you.characters.includes(character);
}

/** @param {Panels} panels */
export const isMyTurn = (panels) =>
  !panels.table.paused && panels.waiting.some(({ actor }) => plays(panels, actor));

/**
 * Returns everybody in a party, the driver first.
 * @param {Panels} panels
 * @param {string} party
 */
export function crewOf({ vehicles }, party) {
  const vehicle = vehicles.find(({ name }) => name === party);
  if (!vehicle) return [party];
  return vehicle.driver === null ? vehicle.passengers : [vehicle.driver, ...vehicle.passengers];
}

/**
 * @param {Panels} panels
 * @param {string | null | undefined} name a character's or a vehicle's
 */
export const actorNamed = ({ vehicles, characters }, name) =>
  [...vehicles, ...characters].find((actor) => actor.name === name);

/** @param {Panels} panels */
export const unclaimed = (panels) =>
  panels.characters.filter(({ name, player }) => player && !seatOf(panels, name));
