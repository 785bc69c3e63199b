// What the solver has to say: the verdict, the ways to mend a draft, and the clues that could go at a place.
const PAUSE_BEFORE_ASKING = 250;
let previewed = null;
let question = null;

function draw() {
  const shown = previewed ?? ($("showLogic").checked ? view : (view.clues ?? view));
  document.body.classList.toggle("previewing", Boolean(previewed));
  if (!shown.board) return;
  $("board").setAttribute("viewBox", view.box);
  $("drawing").innerHTML = shown.board;
  list("captions", shown.captions);
  list("signs", shown.signs.map(([meaning, sign]) => [picture(sign), meaning]));
}

function preview(option) {
  if (previewed === option) return;
  previewed = option;
  draw();
}

// It is about one version of the file, and is refused for any other.
function choice(option, version) {
  const effect = element("small", { className: option.status ?? "" }, option.effect ?? "");
  const button = element("button", {}, element("span", {}, option.text), effect);
  button.onmouseenter = button.onfocus = () => preview(option.board ? option : null);
  button.onmouseleave = button.onblur = () => preview(null);
  button.onclick = () => {
    edit({ ...option.action, version });
    toBoard();
  };
  return button;
}

// The verdict comes first, and a cursor that is only passing asks nothing.
function askSoon() {
  question?.abort();
  const { signal } = (question = new AbortController());
  preview(null);
  list("options");
  $("answer").replaceChildren();
  if (chosen.tool && view.status && view.status !== "unfinished" && !view.error)
    setTimeout(() => signal.aborted || editsUnderWay || ask(signal), PAUSE_BEFORE_ASKING);
}

async function ask(signal) {
  const { cells, thing, tool, isReshaped } = chosen, { version } = view;
  const place = (thing && !isReshaped && tool.takes !== "outside" ? thing.cells : cells).join(" ");
  $("answer").replaceChildren(element("progress"), " Trying each clue\u2026");
  const found = await post("/suggest", { version, place, keys: tool.keys }, signal).catch((error) => ({ verdict: error.message }));
  if (signal.aborted) return;
  $("answer").textContent = found.verdict;
  list("options", found.options?.map((option) => choice(option, version)));
}

function showFindings(changed) {
  for (const id of ["verdict", "why", "late", "rating", "rated", "settled", "pictured", "summary"]) $(id).textContent = view[id] ?? "";
  $("verdict").className = view.status ?? "";
  $("busy").hidden = !view.working;
  $("working").textContent = view.working ? `${view.working}\u2026` : "";
  if (view.share) $("share").value = view.share;
  else $("share").removeAttribute("value");
  list("lines", [view.notes, ...(view.lines ?? [])].filter(Boolean));
  list("argument", view.argument);
  if (changed("fixes")) list("fixes", view.fixes?.map((fix) => choice(fix, view.version)));
  if (changed("solutions")) $("solutions").innerHTML = (view.solutions ?? []).join("");
  if (changed("walkthrough") && view.walkthrough) loadSteps();
  $("path").hidden = !view.walkthrough;
}

// It is laid out for the room that it has, so it is loaded only when it can be seen.
function loadSteps() {
  if ($("path").open) $("steps").contentWindow.location.replace(`/steps${location.search}&version=${view.version}`);
}

$("showLogic").onchange = draw;
$("path").ontoggle = loadSteps;
