// Lists the names that an overlay's link may have in `?parts=`.

export const PART_NAMES = /** @type {const} */ ([
  "waiting",
  "track",
  "initiative",
  "dice",
  "vehicles",
  "journal",
]);
export const USUAL_PARTS = ["waiting", "track", "initiative", "dice"];
