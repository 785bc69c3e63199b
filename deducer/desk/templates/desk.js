// Follows the server's view of the file.
const TIME_TO_READ = 3000;

function show(next) {
  const last = view, isNew = next.version !== last.version || next.error !== last.error;
  const differs = (key) => JSON.stringify(next[key]) !== JSON.stringify(last[key]);
  const changed = (key) => isNew || differs(key);
  view = next;
  noteVersion(view);
  document.title = `${view.title ?? "Desk"}${view.status ? ` (${view.status})` : ""}`;
  document.body.classList.toggle("stale", Boolean(view.error));
  document.body.dataset.version = view.version ?? "";
  for (const id of ["title", "byline", "error"]) $(id).textContent = view[id] ?? "";
  $("undo").disabled = !view.undo;
  $("redo").disabled = !view.redo;
  if (differs("genres")) showStart();
  if (differs("places")) {
    $("places").innerHTML = view.places ?? "";
    cursor = "r1c1";
    chosen = NOTHING;
  }
  if (differs("tools") || differs("readOnly")) showTools();
  if (differs("settings") || differs("size")) showSettings();
  if (changed("board")) draw();
  showFindings(changed);
  if (isNew && Date.now() - saidAt > TIME_TO_READ) say();
  if (isNew) chooseAgain();
  else if (differs("status")) askSoon();
}

// The file has changed under what is chosen, which may be half typed.
function chooseAgain() {
  const { cells, isBetween, isReshaped, tool, thing } = chosen, wasTyped = typed, wasAt = cursor;
  const entry = document.activeElement === $("entry") ? $("entry").value : null;
  const same = thing && view.things?.find((it) => it.name === thing.name && it.tool === thing.tool);
  choose(cells, { isBetween, tool: toolNamed(tool?.name), thing: same ?? undefined });
  chosen.isReshaped = isReshaped && Boolean(same);
  cursor = wasAt;
  if (wasTyped) retype(wasTyped);
  if (entry !== null) $("entry").value = entry;
  showMarks();
}

function takeBack(verb) {
  choose([]);
  send({}, `/${verb}`);
}

$("undo").onclick = () => takeBack("undo");
$("redo").onclick = () => takeBack("redo");
document.onkeydown = (event) => {
  const verb = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
  if (!verb || !(event.ctrlKey || event.metaKey) || event.target.matches("input:not([type=checkbox]), textarea")) return;
  event.preventDefault();
  takeBack(verb);
};

const events = new EventSource(`/events${location.search}`);
events.onmessage = (event) => show(JSON.parse(event.data));
events.onerror = () => show({ ...view, working: "", undo: false, redo: false, error: CLOSED });
