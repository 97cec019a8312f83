// Changes a draft's cast. Each function returns a new draft.
import { freeName } from "../../shared/names.js";
import { crewOf, nameOf, sideOf } from "./draft.js";

/** @import { Actor, Draft } from "./draft.js" */

/** @param {Draft} draft */
export const nextId = ({ cast }) => Math.max(-1, ...cast.map(({ id }) => id)) + 1;

/**
 * @param {Draft} draft
 * @param {Omit<Actor, "id">} actor
 * @returns {Draft}
 */
export function added(draft, actor) {
  const name = freeName(actor.sheet.name ?? `New ${actor.type}`, draft.cast.map(nameOf));
  const sheet = { ...actor.sheet, name };
  return { ...draft, cast: [...draft.cast, { ...actor, id: nextId(draft), sheet }] };
}

/**
 * @param {Draft} draft
 * @param {Actor} actor as it is to be
 * @returns {Draft}
 */
export const replaced = (draft, actor) => ({
  ...draft,
  cast: draft.cast.map((each) => (each.id === actor.id ? actor : each)),
});

/**
 * Returns the draft with a character in another seat. They take a vehicle's side on boarding, and
 * keep it on leaving. A driver whose seat is taken becomes a passenger.
 * @param {Draft} draft
 * @param {Actor} who
 * @param {Actor["seat"]} seat none is on foot
 */
export function seated(draft, who, seat) {
  const driver = draft.cast.find(
    (each) => each.seat?.drives && each.seat.vehicle === seat?.vehicle,
  );
  const withSeatFreed =
    driver && seat?.drives
      ? replaced(draft, { ...driver, seat: { ...seat, drives: false } })
      : draft;
  const stays = seat?.vehicle === who.seat?.vehicle;
  const side = stays ? who.sheet.side : seat ? null : sideOf(draft, who);
  return replaced(withSeatFreed, { ...who, seat, sheet: { ...who.sheet, side } });
}

/**
 * Returns the draft with a copy of an actor. A vehicle is copied with its crew, and the copy of a
 * driver takes a passenger's seat.
 * @param {Draft} draft
 * @param {Actor} actor
 */
export function duplicated(draft, actor) {
  const vehicle = nextId(draft);
  const seat = actor.seat && { ...actor.seat, drives: false };
  const { cast } = crewOf(draft, actor).reduce(
    (grown, who) => added(grown, { ...who, seat: { vehicle, drives: Boolean(who.seat?.drives) } }),
    added(draft, { ...actor, seat }),
  );
  const copies = cast.slice(draft.cast.length);
  return { ...draft, cast: draft.cast.toSpliced(draft.cast.indexOf(actor) + 1, 0, ...copies) };
}

/**
 * Returns the draft without an actor. A removed vehicle's crew is left on foot.
 * @param {Draft} draft
 * @param {Actor} actor
 * @returns {Draft}
 */
export function removed(draft, actor) {
  const emptied = crewOf(draft, actor).reduce((left, who) => seated(left, who, undefined), draft);
  return { ...emptied, cast: emptied.cast.filter(({ id }) => id !== actor.id) };
}
