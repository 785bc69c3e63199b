// What is chosen on the board, and the edits that can be made of it. Cells are known by name, as "r1c2".
const BETWEEN = ["edge", "corner", "point"];
const STROKES = ["path", "group", "paint"];
const NOTHING = { cells: [], isBetween: false, thing: null, tool: null };
// `tool` is the one that typing goes to, and `thing` is what it would change.
let chosen = NOTHING;
let toolName = null;
let brushName = null;
let ownBrush = null;
let cursor = "r1c1";
// It has been typed on the board, and is not yet put.
let typed = "";

const rowAndCol = (cell) => cell.match(/\d+/g).map(Number);
const cellAt = (row, col) => `r${row}c${col}`;
const toolNamed = (name) => view.tools?.find((tool) => tool.name === name);
const heldTool = () => toolNamed(toolName) ?? view.tools?.[0];
const heldBrush = (tool) => tool.brushes.find(([name]) => name === brushName) ?? (tool.asks ? ownBrush : null) ?? tool.brushes[0];
const isInside = (cell) => rowAndCol(cell).every((number, side) => number >= 1 && number <= view.size[side]);
const sameCells = (one, other) => one.length === other.length && one.every((cell) => other.includes(cell));

function sortOf(cells) {
  if (!cells.every(isInside)) return cells.length === 1 ? "outside" : null;
  const spans = [0, 1].map((side) => cells.map((cell) => rowAndCol(cell)[side])).map((all) => Math.max(...all) - Math.min(...all) + 1);
  const isBlock = Math.max(...spans) <= 2 && spans[0] * spans[1] === cells.length;
  return (isBlock && { 1: "cell", 2: "edge", 4: "corner" }[cells.length]) || "cells";
}

function fits(tool, { cells, isBetween }) {
  const sort = cells.length ? sortOf(cells) : null;
  if (!sort || sort === "outside") return tool.takes === sort;
  if (STROKES.includes(tool.takes)) return !isBetween && (tool.takes !== "path" || cells.length > 1);
  return tool.takes === sort || (tool.takes === "point" && sort !== "cells");
}

// The held tool comes first, and then those that are made for just such a place.
function toolsFor(place) {
  const rank = (tool) => (tool === heldTool() ? 0 : STROKES.includes(tool.takes) ? 2 : 1);
  return (view.tools ?? []).filter((tool) => fits(tool, place)).sort((one, other) => rank(one) - rank(other));
}

// Those of the held tool come first. Paint lies under everything, so it counts only for its own tool.
function thingsAt({ cells, isBetween }) {
  const isHere = (thing) => {
    const tool = toolNamed(thing.tool);
    if (tool.takes === "paint" && tool !== heldTool()) return false;
    if (BETWEEN.includes(tool.takes)) return sameCells(thing.cells, cells);
    return !isBetween && (cells.length === 1 ? thing.cells.includes(cells[0]) : sameCells(thing.cells, cells));
  };
  const isHeld = (thing) => thing.tool === heldTool().name;
  return cells.length ? (view.things ?? []).filter(isHere).sort((one, other) => isHeld(other) - isHeld(one)) : [];
}

function choose(cells, { isBetween = false, thing, tool } = {}) {
  const place = { cells, isBetween }, things = thingsAt(place), tools = toolsFor(place);
  const isHeldHere = things[0] && things[0].tool === heldTool().name && heldTool().takes !== "paint";
  tool ??= isHeldHere ? heldTool() : (tools.find((it) => it.takes !== "paint") ?? null);
  if (thing === undefined) thing = things.find((it) => it.tool === tool?.name) ?? null;
  chosen = { ...place, thing, tool };
  if (cells.length && !isBetween) cursor = cells.at(-1);
  typed = "";
  showChoice();
}

// Choosing a cell again lets it go. Where a cage or a line is chosen, this changes its shape.
function extend(cells, { toggles }) {
  const { thing, tool } = chosen, isReshaping = thing && STROKES.includes(tool.takes);
  const before = chosen.isBetween ? [] : isReshaping && !chosen.isReshaped ? thing.cells : chosen.cells;
  const isLetGo = toggles && before.includes(cells[0]);
  const after = isLetGo ? before.filter((cell) => cell !== cells[0]) : [...before, ...cells.filter((cell) => !before.includes(cell))];
  choose(after, isReshaping ? { thing, tool } : {});
  chosen.isReshaped = isReshaping;
  cursor = cells.at(-1);
  showMarks();
}

async function edit(action) {
  const before = chosen;
  choose([]);
  const cleared = chosen;
  // What was refused stays chosen, to be typed again.
  if (!(await send(action)) && chosen === cleared && !typed) {
    chosen = before;
    showChoice();
  }
}

function put(tool, cells, text = "", thing = null) {
  if (tool.takes === "paint") text = heldBrush(tool)[1];
  edit({ put: tool.name, place: cells.join(" "), text, instead_of: thing?.name ?? "" });
}

const remove = (thing) => edit({ remove: thing.tool, name: thing.name });

function putChosen(text) {
  const { thing, tool, cells, isReshaped } = chosen;
  if (!tool || !cells.length) return;
  const isWhole = thing && !isReshaped && tool.takes !== "outside";
  put(tool, isWhole ? thing.cells : cells, text, thing);
}

// A click or a drag has ended. A tool that needs no text puts its thing down at once.
function use(cells, isBetween = false) {
  choose(cells, { isBetween });
  const tool = heldTool();
  if (!tool || !fits(tool, chosen) || view.readOnly) return;
  const isSmall = tool.takes === "group" && cells.length === 1;
  const isRedrawn = tool.takes === "path" && chosen.thing && chosen.thing.cells.join() !== cells.join();
  if (isRedrawn) put(tool, cells, chosen.thing.text, chosen.thing);
  else if (tool.takes === "paint" || !(tool.waits || chosen.thing || isSmall)) put(tool, cells);
}

// What is to be removed is looked for in its turn, since the view of the last edit may not have come yet.
function removeChosen() {
  const place = chosen.cells.length ? chosen : { cells: [cursor], isBetween: false };
  // A black cell is paint, but it shares its grid with the clues that are typed.
  const isInHeldGrid = (it) => sameCells(it.cells, place.cells) && toolNamed(it.tool).keys[0] === heldTool().keys[0];
  edit(async () => {
    await viewOfLastEdit();
    const thing = place.thing ?? thingsAt(place)[0] ?? view.things.find(isInHeldGrid);
    return thing && { remove: thing.tool, name: thing.name };
  });
}
