// Changes to a draft's cast. Each gives a new draft.
import { freeName } from "../../ui/names.js";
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
 * Boarding takes the vehicle's side and leaving keeps it. A driver who is displaced rides along.
 * @param {Draft} draft
 * @param {Actor} who
 * @param {Actor["seat"]} seat none is on foot
 */
export function seated(draft, who, seat) {
  const driver = draft.cast.find(
    (each) => each.seat?.drives && each.seat.vehicle === seat?.vehicle,
  );
  const room =
    driver && seat?.drives
      ? replaced(draft, { ...driver, seat: { ...seat, drives: false } })
      : draft;
  const stays = seat?.vehicle === who.seat?.vehicle;
  const side = stays ? who.sheet.side : seat ? null : sideOf(draft, who);
  return replaced(room, { ...who, seat, sheet: { ...who.sheet, side } });
}

/**
 * A vehicle is copied with its crew. The copy of a driver takes a passenger's seat.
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
 * A vehicle's crew is left on foot.
 * @param {Draft} draft
 * @param {Actor} actor
 * @returns {Draft}
 */
export function removed(draft, actor) {
  const emptied = crewOf(draft, actor).reduce((left, who) => seated(left, who, undefined), draft);
  return { ...emptied, cast: emptied.cast.filter(({ id }) => id !== actor.id) };
}
