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
  byId("board").innerHTML = markup(frame);
  const captions = film.captions[film.captionOf[frame]];
  byId("captions").replaceChildren(
    ...captions.map((textContent) => Object.assign(document.createElement("p"), { textContent })),
  );
}

function place(row) {
  if (row.id === "start") return "The puzzle";
  if (row.id === "end") return "The end";
  const [noun, ...numbers] = row.id.split("-");
  return `${noun === "steps" ? "Steps" : "Step"} ${numbers.join("\u2013")} of ${lastStep}`;
}

function go(row, { link = true } = {}) {
  if (!row) return;
  current.firstElementChild.removeAttribute("aria-current");
  current = row;
  row.firstElementChild.setAttribute("aria-current", "step");
  for (let outer = parentOf(row); outer; outer = parentOf(outer)) detailsOf(outer).open = true;
  const index = rows.indexOf(row);
  rows.forEach((other, n) => other.classList.toggle("ahead", n > index && stepOf(other) > stepOf(row)));
  document.body.classList.toggle("at-start", !index);
  document.body.classList.toggle("supposing", row.id.includes("."));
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
  if (link) {
    try {
      history.replaceState(null, "", `#${row.id}`);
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
const linked = () => rows.find((row) => `#${row.id}` === location.hash);

byId("back").onclick = () => go(neighbour(-1));
byId("next").onclick = () => go(neighbour(1));
byId("next-key").onclick = () => go(keyStep(1));
byId("slider").oninput = (event) => go(numbered(Number(event.target.value)));
byId("chart").onclick = (event) => {
  const chart = byId("chart").getBoundingClientRect();
  go(numbered(Math.floor(((event.clientX - chart.left) / chart.width) * (lastStep + 2))));
};
byId("story").onclick = (event) => {
  const line = event.target.closest(".line");
  const row = event.target.closest("summary")?.closest(".row");
  if (line && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(line.parentElement);
  } else if (row && !detailsOf(row).open) {
    event.preventDefault();
    go(row.querySelector(".row"));
  } else if (row?.contains(current)) {
    go(row);
  }
};
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const way = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const end = { Home: "start", End: "end" }[event.key];
  if (!way && !end) return;
  event.preventDefault();
  go(end ? byId(end) : event.shiftKey ? keyStep(way) : neighbour(way));
};
onhashchange = () => go(linked() ?? rows[0], { link: false });

function applyOptions() {
  document.body.classList.toggle("veiled", !byId("ahead").checked);
  document.body.classList.toggle("pencils", Boolean(byId("pencils")?.checked));
}
byId("options").onchange = applyOptions;

// On paper the puzzle comes first, and each key step has its own pictures.
for (const holder of document.querySelectorAll(".figures")) {
  for (const frame of holder.dataset.frames.split(" ")) {
    const figure = byId("board").cloneNode();
    figure.removeAttribute("id");
    figure.innerHTML = markup(Number(frame));
    holder.append(figure);
  }
}
byId("summary")?.append(document.querySelector(".legend").cloneNode(true));
let openedToPrint = [];
onbeforeprint = () => {
  openedToPrint = [...document.querySelectorAll(".what-if > details:not([open])")];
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
applyOptions();
go(linked() ?? rows[0], { link: false });
// The browser's own jump to a link's target would put it at the very top.
onload = () => requestAnimationFrame(() => scrollToRow(current));
