// Groups the lines of one throw. An attack with a Rate of Fire, say, has a line for each result.

/**
 * Returns whether two neighbouring lines are results of the same throw.
 * @param {Wire.Line | undefined} a
 * @param {Wire.Line | undefined} b
 */
const shareThrow = (a, b) =>
  a?.kind === "roll" &&
  b?.kind === "roll" &&
  a.seq === b.seq &&
  a.actor === b.actor &&
  a.secret === b.secret &&
  a.roll?.what === b.roll?.what &&
  a.roll?.reroll === b.roll?.reroll;

/**
 * Gathers the lines of each throw. Any other line is a group of its own.
 * @param {Wire.Line[]} lines
 */
export function byThrow(lines) {
  /** @type {Array<[Wire.Line, ...Wire.Line[]]>} */
  const groups = [];
  for (const line of lines) {
    const last = groups.at(-1);
    if (last && shareThrow(last[0], line)) last.push(line);
    else groups.push([line]);
  }
  return groups;
}

/**
 * Returns a throw's first line with a short text, since its dice are drawn beside it.
 * @param {[Wire.Line, ...Wire.Line[]]} group
 * @returns {Wire.Line}
 */
export function captioned([line, ...others]) {
  if (!line.roll) return line;
  const { what, dice, reroll } = line.roll;
  const who = line.actor ?? "The GM";
  if (!dice.length && !line.roll.pool) return { ...line, text: `${who}: ${what}, with no dice` };
  const results = others.length ? `, for ${others.length + 1} results` : "";
  const verdict = line.discarded ? ": no better, so the earlier roll stands" : "";
  const fresh = [line, ...others].some((each) => each.fresh)
    ? ", with fresh dice for the correction"
    : "";
  return {
    ...line,
    text: `${who} ${reroll ? "rerolls" : "rolls"} ${what}${results}${fresh}${verdict}`,
  };
}
