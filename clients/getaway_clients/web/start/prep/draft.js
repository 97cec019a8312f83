// Models a scenario while it is being written. Crews refer to ids, since names may be half typed or
// alike.
import { requiredDefaults } from "../../forms/scene-kinds.js";
import { uniqueId } from "../../shared/socket.js";

/** @typedef {Record<string, any>} Sheet the keys of one part of a scenario file */
/** @typedef {"quarry" | "pursuer"} Side */
/**
 * @typedef {object} Actor
 * @property {number} id
 * @property {"character" | "vehicle"} type
 * @property {Sheet} sheet without a vehicle's driver and passengers
 * @property {{ vehicle: number, drives: boolean, row?: number }} [seat] `row` is the order in a file
 * @property {Record<string, number>} [follows] for each key that names an entry in a list of the
 *   scene, that entry's row
 */
/**
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} title
 * @property {string} ruleset
 * @property {Sheet} scene
 * @property {Record<string, Sheet>} [setAside] the scene as it was typed for each other kind
 * @property {Sheet} options
 * @property {Actor[]} cast
 * @property {Sheet} [others] the sections that prep has no form for, which it keeps as they are
 * @property {boolean} unsaved it has changed since it was opened, saved or started
 */

/** @param {Wire.Rulebook} rulebook */
export function blankScenario({ id, scenes: [scene] }) {
  const settings = requiredDefaults(scene?.schema ?? {});
  return { title: "New chase", ruleset: id, scene: { kind: scene?.kind, ...settings } };
}

/**
 * Returns a checked scenario without the default secrecies that the server filled in. If they
 * stayed, an opponent who is made a player's character would remain masked.
 * @param {Sheet} scenario
 */
export function withoutDefaultSecrecy(scenario) {
  /** @type {Sheet[]} */
  const characters = scenario.characters;
  const players = characters.filter(({ player }) => player).map(({ name }) => name);
  const plain = (/** @type {Sheet} */ { secrecy, ...sheet }) => {
    const people = [sheet.name, sheet.driver, ...(sheet.passengers ?? [])];
    const usual = people.some((name) => players.includes(name)) ? "open" : "masked";
    return secrecy === usual ? sheet : { ...sheet, secrecy };
  };
  return { ...scenario, characters: characters.map(plain), vehicles: scenario.vehicles.map(plain) };
}

/**
 * @param {Sheet} scenario
 * @returns {Draft}
 */
export function draftOf(scenario) {
  const {
    title,
    ruleset,
    scene,
    options = {},
    characters = [],
    vehicles = [],
    ...others
  } = scenario;
  /** @type {Map<string, Actor["seat"]>} */
  const seats = new Map();
  /** @type {Actor[]} */
  const cast = [];
  for (const { driver, passengers = [], ...sheet } of vehicles) {
    for (const [row, name] of [driver, ...passengers].entries())
      seats.set(name, { vehicle: cast.length, drives: row === 0, row });
    cast.push({ id: cast.length, type: "vehicle", sheet });
  }
  for (const sheet of characters)
    cast.push({ id: cast.length, type: "character", sheet, seat: seats.get(sheet.name) });
  return { id: uniqueId(), title, ruleset, scene, options, cast, others, unsaved: false };
}

/**
 * @param {Draft} draft
 * @param {Actor["type"]} type
 */
export const allOf = ({ cast }, type) => cast.filter((actor) => actor.type === type);

/** @param {Actor} actor */
const rowOf = ({ seat }) => (seat?.drives ? 0 : seat?.row || Number.MAX_SAFE_INTEGER);

/**
 * Returns a vehicle's crew, the driver first.
 * @param {Draft} draft
 * @param {Actor} vehicle
 */
export const crewOf = ({ cast }, vehicle) =>
  cast.filter(({ seat }) => seat?.vehicle === vehicle.id).sort((a, b) => rowOf(a) - rowOf(b));

/**
 * @param {Draft} draft
 * @param {Actor} actor
 * @returns {Side}
 */
export const sideOf = ({ cast }, { sheet, seat }) =>
  sheet.side ?? cast.find(({ id }) => id === seat?.vehicle)?.sheet.side ?? "pursuer";

/** @param {Actor} actor */
export const nameOf = ({ sheet, type }) => sheet.name?.trim() || `Unnamed ${type}`;

/**
 * Returns an actor as a scenario file has it.
 * @param {Draft} draft
 * @param {Actor} actor
 * @returns {Sheet}
 */
export function entryOf(draft, actor) {
  if (actor.type === "character") return actor.sheet;
  const crew = crewOf(draft, actor);
  const [driver] = crew.filter(({ seat }) => seat?.drives).map(nameOf);
  const passengers = crew.filter(({ seat }) => !seat?.drives).map(nameOf);
  return { ...actor.sheet, driver, passengers };
}

/** @param {Draft} draft */
export function scenarioOf(draft) {
  const { title, ruleset, scene, options, others } = draft;
  const vehicles = allOf(draft, "vehicle").map((actor) => entryOf(draft, actor));
  const characters = allOf(draft, "character").map(({ sheet }) => sheet);
  return { title, ruleset, scene, options, ...others, vehicles, characters };
}
