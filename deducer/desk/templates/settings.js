// The keys that have no place on the board, and the form that starts an empty file.
function setting({ key, tool, label, value }, actionOf = (text) => ({ set: key, text })) {
  const isFlag = typeof value === "boolean", isLong = !isFlag && value.includes("\n");
  const input = element(isLong ? "textarea" : "input", isFlag ? { type: "checkbox", checked: value } : { value, autocomplete: "off" });
  input.onchange = async () => {
    const switched = input.checked ? { put: tool, place: "", text: "", instead_of: "" } : { remove: tool, name: tool };
    const isDone = await send(tool ? switched : actionOf(isFlag ? `${input.checked}` : input.value));
    input.setCustomValidity(isDone ? "" : $("note").textContent);
    if (!isDone) input.reportValidity();
    if (!isDone && isFlag) input.checked = !input.checked;
  };
  const row = element("label", { className: isFlag ? "flag" : "" }, ...(isFlag ? [input, label] : [label, input]));
  Object.assign(row.dataset, { label, value });
  return row;
}

// A row whose value is as it was stays, with whatever is being typed in it.
function showSettings() {
  const size = view.size ? [setting({ label: "Size", value: view.size.join("x") }, (text) => ({ size: text }))] : [];
  const rows = [...size, ...(view.settings ?? []).map((it) => setting(it))], old = [...$("settings").children];
  const labels = (some) => some.map((row) => row.dataset.label).join();
  if (labels(rows) !== labels(old)) return $("settings").replaceChildren(...rows);
  rows.forEach((row, number) => {
    if (row.dataset.value === old[number].dataset.value) return;
    const hadFocus = old[number].contains(document.activeElement);
    old[number].replaceWith(row);
    if (hadFocus) row.control.focus();
  });
}

function showStart() {
  toolName = brushName = null;
  $("start").hidden = !view.genres;
  document.querySelector("main").hidden = Boolean(view.genres);
  $("genre").replaceChildren(...(view.genres ?? []).map((name) => new Option(name)));
}

$("start").onsubmit = (event) => {
  event.preventDefault();
  send({ genre: $("genre").value, size: $("first-size").value });
};
