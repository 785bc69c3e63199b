// The pointer and the keys on the board, and the marks that show what they have chosen.
const SIDE = 40;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// A line takes a cell only near its middle, so that it can pass a corner diagonally.
const REACH_OF_A_LINE = 0.45 * SIDE;
let drag = null;

function middle(cells) {
  const mean = (side) => cells.reduce((sum, cell) => sum + rowAndCol(cell)[side], 0) / cells.length;
  return [(mean(1) - 0.5) * SIDE, (mean(0) - 0.5) * SIDE];
}

function shape(tag, kind, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: kind, ...attributes })) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

function square(cells, kind, side = SIDE - 3) {
  const [x, y] = middle(cells);
  return shape("rect", kind, { x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 3 });
}

function showMarks() {
  if (!view.size) return;
  const { isBetween, isReshaped, thing } = drag ? NOTHING : chosen, cells = drag?.cells ?? chosen.cells;
  const lit = drag || isBetween || isReshaped ? [] : thing ? [thing] : thingsAt(chosen);
  const marks = lit.flatMap((it) => it.cells).map((cell) => square([cell], "part"));
  marks.push(...(isBetween ? [square(cells, "picked", 20)] : cells.map((cell) => square([cell], "picked"))));
  if (heldTool()?.takes === "path" && cells.length > 1 && !isBetween)
    marks.push(shape("polyline", "trail", { points: cells.map((cell) => middle([cell])).join(" ") }));
  marks.push(square([cursor], "cursor"));
  if (typed) {
    const at = isBetween ? cells : cells.slice(-1), [x, y] = middle(at);
    marks.push(square(at, "blank"), shape("text", "typed", { x, y: y + 6, "font-size": typed.length > 3 ? 12 : 18 }, typed));
  }
  $("overlay").replaceChildren(...marks);
}

const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform($("board").getScreenCTM().inverse());

function passOver({ x, y }) {
  const cell = cellAt(Math.max(0, Math.ceil(y / SIDE)), Math.max(0, Math.ceil(x / SIDE))), { cells } = drag;
  const isLine = heldTool()?.takes === "path", [middleX, middleY] = middle([cell]);
  if (!isInside(cell) || cell === cells.at(-1)) return;
  if (isLine && Math.hypot(x - middleX, y - middleY) > REACH_OF_A_LINE) return;
  if (isLine && cell === cells.at(-2)) cells.pop();
  else if (isLine || !cells.includes(cell)) cells.push(cell);
}

$("board").onpointerdown = (event) => {
  const cells = event.target.dataset.cells?.split(" ");
  if (event.button || view.error) return;
  if (typed) putChosen(typed);
  say();
  if (!cells) return choose([]);
  if (cells.length > 1 || !isInside(cells[0])) return use(cells, cells.length > 1);
  drag = { cells, last: pointOf(event), extends: event.shiftKey };
  $("board").setPointerCapture(event.pointerId);
  showMarks();
};

// A quick hand jumps over cells, so the way between two events is walked.
$("board").onpointermove = (event) => {
  if (!drag) return;
  const from = drag.last, to = pointOf(event), steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 4);
  for (let step = 1; step <= steps; step++)
    passOver({ x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps });
  drag.last = to;
  showMarks();
};

$("board").onpointerup = () => {
  const done = drag;
  drag = null;
  if (done?.extends) extend(done.cells, { toggles: done.cells.length === 1 });
  else if (done) use(done.cells);
};

$("board").onpointercancel = () => {
  drag = null;
  showMarks();
};

function move([down, across], extending) {
  if (typed) putChosen(typed);
  const [row, col] = rowAndCol(cursor), next = cellAt(row + down, col + across);
  if (!$("places").querySelector(`[data-cells="${next}"]`)) return;
  if (!extending) return choose([next]);
  if (!chosen.cells.length) choose([cursor], { thing: null });
  if (chosen.cells.at(-2) === next) {
    extend([cursor], { toggles: true });
    cursor = next;
    showMarks();
  } else extend([next], { toggles: false });
}

function type(key) {
  if (!chosen.cells.length) choose([cursor]);
  if (!chosen.tool?.asks || chosen.tool.takes === "paint") return;
  if (chosen.tool.isOneKey) return putChosen(key);
  retype(typed + key);
}

function retype(text) {
  $("entry").value = typed = text;
  showMarks();
}

// With nothing typed, Enter does what a click or a drag would.
function enter() {
  const tool = heldTool();
  if (typed) return putChosen(typed);
  if (!chosen.cells.length) return tool.waits ? undefined : use([cursor]);
  if (tool.takes === "paint") return use(chosen.cells);
  if (chosen.isReshaped || (!chosen.thing && !["cell", "outside"].includes(sortOf(chosen.cells)))) return putChosen($("entry").value);
  if (!chosen.thing && fits(tool, chosen) && (!tool.waits || tool.takes === "group")) put(tool, chosen.cells);
}

$("board").onkeydown = (event) => {
  const { key } = event;
  if (event.metaKey || (event.ctrlKey && !event.altKey) || view.error || !heldTool()) return;
  if (key in STEPS) move(STEPS[key], event.shiftKey);
  else if (key === "Enter" || (key === " " && !typed)) enter();
  else if (key === "Escape") choose([]);
  else if (key === "Backspace" && typed) retype(typed.slice(0, -1));
  else if (key === "Backspace" || key === "Delete") removeChosen();
  else if (key.length === 1) type(key);
  else return;
  event.preventDefault();
};
