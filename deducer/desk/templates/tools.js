// The list of tools, and the panel about what is chosen.
const HOW = {
  cell: "Click a cell",
  outside: "Click a place outside the board",
  edge: "Click an edge",
  corner: "Click a corner",
  point: "Click a cell, an edge or a corner",
  path: "Drag along its cells",
  group: "Drag over its cells",
  paint: "Click or drag to paint",
};
const toBoard = () => $("board").focus({ preventScroll: true });

function signedButton(name, sign, onclick, isPressed) {
  const button = element("button", { type: "button", onclick }, ...(sign === null ? [] : [picture(sign)]), capital(name));
  if (isPressed !== undefined) button.setAttribute("aria-pressed", isPressed);
  return button;
}

function hold(tool) {
  if (typed) putChosen(typed);
  toolName = tool.name;
  say();
  showTools();
  choose(chosen.cells, { isBetween: chosen.isBetween });
  toBoard();
}

function howToUse(tool) {
  const typing = tool.waits ? `, and type ${tool.asks}${tool.isOneKey ? "" : "; then Enter"}` : "";
  const example = tool.waits && tool.example && !tool.isOneKey && !tool.asks.includes("such as") && tool.takes !== "cell" ? ` For example: ${tool.example}` : "";
  return `${HOW[tool.takes]}${typing}.${example}`;
}

function brushOfOwn(tool) {
  const input = element("input", { size: 12, placeholder: tool.asks, ariaLabel: tool.asks, value: ownBrush?.[1] ?? "" });
  input.onchange = () => {
    brushName = null;
    ownBrush = input.value.trim() ? ["", input.value.trim()] : null;
    setTimeout(() => hold(tool));
  };
  return input;
}

function showTools() {
  const held = heldTool(), { scrollTop, scrollLeft } = $("tools");
  $("tools").replaceChildren(...(view.tools ?? []).map((tool) => signedButton(tool.name, tool.sign, () => hold(tool), tool === held)));
  Object.assign($("tools"), { scrollTop, scrollLeft });
  const brush = ([name, , swatch]) => {
    const take = () => {
      brushName = name;
      hold(held);
    };
    return signedButton(name, swatch || null, take, name === heldBrush(held)[0]);
  };
  $("brushes").replaceChildren(...(held?.brushes ?? []).map(brush));
  if (held?.takes === "paint" && held.asks) $("brushes").append(brushOfOwn(held));
  $("board").dataset.takes = held?.takes ?? "";
  $("how").textContent = view.readOnly ?? (held ? howToUse(held) : "");
}

function thingRow(thing) {
  const tool = toolNamed(thing.tool);
  const pick = () => {
    choose(chosen.cells, { isBetween: chosen.isBetween, thing, tool });
    toBoard();
  };
  const removal = element("button", { ariaLabel: `Remove ${thing.name}` }, "Remove");
  removal.onclick = () => {
    remove(thing);
    toBoard();
  };
  const text = tool.takes === "paint" ? "" : thing.text;
  return [signedButton(`${tool.name} ${text}`.trim(), tool.sign, pick, thing.name === chosen.thing?.name), removal];
}

function offer(tool) {
  const take = () => {
    if (tool.waits) choose(chosen.cells, { isBetween: chosen.isBetween, thing: null, tool });
    else put(tool, chosen.cells);
    toBoard();
  };
  return signedButton(tool.name, tool.sign, take, tool.waits && tool === chosen.tool && !chosen.thing);
}

const placeName = (cells) => $("places").querySelector(`[data-cells="${cells.join(" ")}"]`)?.dataset.place ?? cells.join(" ");

function showChoice() {
  const { cells, thing, tool } = chosen;
  const where = cells.length > 4 ? `${cells.length} cells` : placeName(cells);
  $("where").textContent = !cells.length ? "Nothing is chosen" : tool ? `${capital(tool.name)} at ${where}` : where;
  Object.assign($("entry"), { value: thing?.text ?? "", placeholder: tool?.asks ?? "", title: tool?.asks ?? "", disabled: !tool?.asks });
  $("put").disabled = !tool;
  list("things", thingsAt(chosen).map(thingRow));
  const offers = toolsFor(chosen).filter((it) => it.takes !== "paint");
  $("offers").replaceChildren(...(offers.length > 1 ? offers.map(offer) : []));
  showMarks();
  askSoon();
}

$("ask").onsubmit = (event) => {
  event.preventDefault();
  putChosen($("entry").value);
  toBoard();
};
