"use strict";
const byId = (id) => document.getElementById(id);
const film = JSON.parse(byId("film").textContent);
const rows = [...document.querySelectorAll(".row")];
const lastStep = Number(byId("slider").max) - 1;
const stepOf = (row) => Number(row.dataset.step);
const detailsOf = (row) => row.querySelector(":scope > details");
const parentOf = (row) => row.parentElement.closest(".row");
let current = rows[0];

// A frame is stored as the parts that come or go since the one before, so the film winds either way.
const showing = new Set();
let wound = -1;
function markup(frame) {
  const toggle = (parts) => parts.forEach((part) => showing.delete(part) || showing.add(part));
  while (wound < frame) toggle(film.frames[++wound]);
  while (wound > frame) toggle(film.frames[wound--]);
  const parts = [...showing].sort((a, b) => a - b);
  const between = (low, high) => parts.filter((n) => low <= n && n < high).map((n) => film.parts[n]).join("");
  const [low, high] = film.idle;
  return `${between(0, low)}<g class="idle">${between(low, high)}</g>${between(high, Infinity)}`;
}

function draw(frame) {
  byId("board").innerHTML = `${markup(frame)}<g id="lit"></g>`;
  const captions = film.captions[film.captionOf[frame]];
  byId("captions").replaceChildren(
    ...captions.map((textContent) => Object.assign(document.createElement("p"), { textContent })),
  );
}

// Each name of a cell, of a run of cells, or of a cage or the like, lights them on the board.
const places = new Map(Object.entries(JSON.parse(byId("places").textContent)));
const literally = (name) => name.replace(/[^\w ]/g, (sign) => `[\\u${sign.charCodeAt().toString(16).padStart(4, "0")}]`);
const longestFirst = [...places.keys()].sort((a, b) => b.length - a.length).map(literally);
const PLACE = new RegExp(`\\b(${[...longestFirst, "r\\d+c\\d+(?: to r\\d+c\\d+)?"].join("|")})\\b`, "i");
const groupNamed = (name) => places.get(name.toLowerCase());
const SIDE = 40;
for (const text of document.querySelectorAll(".text")) {
  const pieces = text.textContent.split(PLACE);
  const span = (textContent) =>
    Object.assign(document.createElement("span"), { className: groupNamed(textContent) ? "cell group" : "cell", textContent });
  text.replaceChildren(...pieces.map((piece, n) => (n % 2 ? span(piece) : piece)));
}

const box = (row, col, rows = 1, cols = 1) =>
  `<rect x="${(col - 1) * SIDE}" y="${(row - 1) * SIDE}" width="${cols * SIDE}" height="${rows * SIDE}" rx="4"/>`;

function boxesOf(name) {
  const group = groupNamed(name.textContent);
  if (group) return group.map(([row, col]) => box(row, col)).join("");
  const [top, left, bottom = top, right = left] = name.textContent.match(/\d+/g).map(Number);
  // "From r1c1 to r3c2" names only the ends of a line.
  const isRun = (top === bottom || left === right) && !name.previousSibling?.textContent.endsWith("from ");
  if (!isRun) return box(top, left) + box(bottom, right);
  return box(Math.min(top, bottom), Math.min(left, right), Math.abs(bottom - top) + 1, Math.abs(right - left) + 1);
}

function light(name) {
  document.querySelector(".cell.lit")?.classList.remove("lit");
  name?.classList.add("lit");
  byId("lit").innerHTML = name ? boxesOf(name) : "";
}

// The numbers along the edge stay readable when the board is drawn small.
new ResizeObserver(() => {
  const scale = byId("board").getScreenCTM()?.a || 1;
  byId("board").style.setProperty("--axis", `${Math.min(Math.max(10, 11 / scale), 18)}px`);
}).observe(byId("paper"));

function place(row) {
  if (row.id === "start") return "The puzzle";
  if (row.id === "end") return "The end";
  const [noun, ...numbers] = row.id.split("-");
  return `${noun === "steps" && numbers.length > 1 ? "Steps" : "Step"} ${numbers.join("\u2013").replace(/\.so$/, "")} of ${lastStep}`;
}

// What was opened only to show a step on the way is shut again on leaving it.
const ajar = new Set();

// A jump adds to the browser's history, and a single step does not. `link` is false if the address already says so.
function go(row, { link = true, jump = false } = {}) {
  if (!row) return;
  const moved = row !== current;
  current.firstElementChild.tabIndex = -1;
  row.firstElementChild.tabIndex = 0;
  current.firstElementChild.removeAttribute("aria-current");
  current = row;
  row.firstElementChild.setAttribute("aria-current", "step");
  for (const details of ajar) if (!details.contains(row) && ajar.delete(details)) details.open = false;
  for (let outer = parentOf(row); outer; outer = parentOf(outer)) {
    if (!detailsOf(outer).open && outer.classList.contains("fold")) ajar.add(detailsOf(outer));
    detailsOf(outer).open = true;
  }
  if (row.id === "end") openSummary();
  const index = rows.indexOf(row);
  rows.forEach((other, n) => other.classList.toggle("ahead", n > index && stepOf(other) > stepOf(row)));
  document.body.classList.toggle("supposing", row.id.replace(/\.so$/, "").includes("."));
  draw(Number(row.dataset.frame));
  byId("slider").value = stepOf(row);
  byId("cursor").style.left = `${(100 * (stepOf(row) + 0.5)) / (lastStep + 2)}%`;
  byId("place").value = place(row);
  byId("slider").setAttribute("aria-valuetext", place(row));
  byId("next").textContent = index ? "Next \u2192" : "Start \u2192";
  byId("back").setAttribute("aria-disabled", !index);
  byId("next").setAttribute("aria-disabled", row.id === "end");
  byId("next-key").setAttribute("aria-disabled", !keyStep(1));
  scrollToRow(row);
  // Someone who is working the buttons or the slider keeps them.
  if (moved && !document.activeElement.closest("#controls")) row.firstElementChild.focus({ preventScroll: true });
  if (link) {
    try {
      history[jump && moved ? "pushState" : "replaceState"](null, "", `#${row.id}`);
    } catch {
      // A page in a sandboxed frame has no address to change.
    }
  }
}

// The whole of the current step, under its what-if if that fits, or else under some whole steps that led to it.
function scrollToRow(row) {
  const story = byId("story");
  const topOf = (other) => other.getBoundingClientRect().top - story.getBoundingClientRect().top + story.scrollTop;
  const room = story.clientHeight - row.firstElementChild.offsetHeight;
  const within = (other, height) => other && topOf(row) - topOf(other) <= height;
  const whatIf = row.parentElement.closest(".what-if");
  const shown = rows.slice(0, rows.indexOf(row)).filter((other) => !other.closest("details:not([open])"));
  const first = within(whatIf, room - 8) ? whatIf : shown.find((other) => within(other, (room - 60) * 0.7));
  story.scrollTop = topOf(first ?? row) - 2;
}

// An open fold gives way to its steps, and a closed one stands for them. A what-if is always played out.
function isStop(row) {
  if (row.classList.contains("fold")) return !detailsOf(row).open;
  const fold = row.closest(".fold");
  return !fold || detailsOf(fold).open;
}

function nearest(way, wanted) {
  const index = rows.indexOf(current);
  return (way > 0 ? rows.slice(index + 1) : rows.slice(0, index).reverse()).find(wanted);
}

const neighbour = (way) => nearest(way, (row) => isStop(row) && (way > 0 || !row.closest("details:not([open])")));
const keyStep = (way) => nearest(way, (row) => row.classList.contains("key"));
const numbered = (step) => byId(step < 1 ? "start" : step > lastStep ? "end" : `step-${step}`);
const jumpTo = (row) => go(row, { jump: true });
const openSummary = () => document.querySelector("#summary details")?.setAttribute("open", "");
const linked = () => rows.find((row) => `#${row.id}` === location.hash);

byId("back").onclick = () => go(neighbour(-1));
byId("next").onclick = () => go(neighbour(1));
byId("next-key").onclick = () => jumpTo(keyStep(1));
let dragging = false;
byId("slider").oninput = (event) => {
  go(numbered(Number(event.target.value)), { jump: !dragging });
  dragging = true;
};
byId("slider").onchange = () => (dragging = false);
byId("chart").onclick = (event) => {
  const chart = byId("chart").getBoundingClientRect();
  jumpTo(numbered(Math.floor(((event.clientX - chart.left) / chart.width) * (lastStep + 2))));
};
byId("fold-all").onclick = () => {
  let outermost = current;
  while (parentOf(outermost)) outermost = parentOf(outermost);
  for (const details of document.querySelectorAll(".row > details")) details.open = false;
  go(outermost);
};
byId("story").onpointerover = (event) => light(event.target.closest(".cell"));
byId("story").onpointerleave = (event) => event.pointerType === "mouse" && light(null);
byId("story").onclick = (event) => {
  const line = event.target.closest(".line");
  const row = event.target.closest("summary")?.closest(".row");
  if (line && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    if (line.parentElement !== current && getSelection().isCollapsed) jumpTo(line.parentElement);
    light(event.target.closest(".cell"));
  } else if (row && !detailsOf(row).open) {
    event.preventDefault();
    detailsOf(row).open = true;
    jumpTo(row.querySelector(".row"));
  } else if (row?.contains(current)) {
    event.preventDefault();
    detailsOf(row).open = false;
    go(row);
  }
};
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const way = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const end = { Home: "start", End: "end" }[event.key];
  if (!way && !end) return;
  event.preventDefault();
  if (end || event.shiftKey) jumpTo(end ? byId(end) : keyStep(way));
  else go(neighbour(way));
};
onhashchange = () => go(linked() ?? rows[0], { link: false });

function applyOptions() {
  document.body.classList.toggle("veiled", !byId("ahead").checked);
  document.querySelector("#summary details")?.toggleAttribute("open", byId("ahead").checked || current.id === "end");
  document.body.classList.toggle("keyed", byId("key").checked);
  document.body.classList.toggle("pencils", Boolean(byId("pencils")?.checked));
}
byId("options").onchange = applyOptions;

// On paper the puzzle comes first, and each key step and each case of a what-if has its own picture.
function drawFigures() {
  for (const figure of document.querySelectorAll("figure")) {
    if (figure.querySelector("svg")) continue;
    const picture = byId("board").cloneNode();
    picture.removeAttribute("id");
    picture.innerHTML = markup(Number(figure.dataset.frame));
    figure.prepend(picture);
  }
}
matchMedia("print").onchange = drawFigures;
byId("summary")?.append(document.querySelector(".legend").cloneNode(true));
let openedToPrint = [];
onbeforeprint = () => {
  openedToPrint = [...document.querySelectorAll(":is(.what-if, #summary) > details:not([open])")];
  drawFigures();
  openedToPrint.forEach((details) => (details.open = true));
  draw(0);
};
onafterprint = () => {
  openedToPrint.forEach((details) => (details.open = false));
  draw(Number(current.dataset.frame));
};

document.body.classList.add("live");
byId("controls").hidden = byId("options").hidden = false;
byId("captions").classList.toggle("used", film.captions.some((captions) => captions.length));
byId("captions").classList.toggle("long", film.captions.some((captions) => captions.join(" ").length > 75));
applyOptions();
go(linked() ?? rows[0], { link: false });
// The browser's own jump to a link's target would put it at the very top.
onload = () => requestAnimationFrame(() => scrollToRow(current));
