"use strict";
// What the other scripts share. They are served as one, in the order that the server lists.
// Pictures come from the server as SVG with all text escaped. Everything else is set as text.
const $ = (id) => document.getElementById(id);
const CLOSED = "The desk has been closed.";
let view = {};
// The newest version of the file that the page knows of. The answer to an edit may come before its view.
let stamp = { serial: 0 };
let lastEdit = Promise.resolve();
let editsUnderWay = 0;
let saidAt = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const picture = (svg) => element("span", { className: "sign", innerHTML: svg ?? "" });
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const list = (id, items = []) => $(id).replaceChildren(...items.map((item) => element("li", {}, ...[item].flat())));

function noteVersion({ version, serial }) {
  if (serial > stamp.serial) stamp = { version, serial };
}

function say(sentence = "") {
  saidAt = Date.now();
  $("note").textContent = $("start-note").textContent = sentence;
}

async function post(path, body, signal) {
  const request = { method: "POST", body: JSON.stringify({ version: stamp.version, ...body }), signal };
  const response = await fetch(path + location.search, request).catch(() => Promise.reject(new Error(CLOSED)));
  const answer = await response.json().catch(() => ({ error: "The desk refused that. Open the address that it printed." }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

async function viewOfLastEdit() {
  while (view.serial < stamp.serial && !view.error) await new Promise((resolve) => setTimeout(resolve, 20));
}

// Edits go one at a time, each to the version that the last one made, so that quick typing loses none.
// An action may be a function, which makes it when its turn comes.
function send(action, path = "/edit") {
  editsUnderWay++;
  say();
  lastEdit = lastEdit.then(async () => {
    try {
      const body = typeof action === "function" ? await action() : action;
      if (body) noteVersion(await post(path, body));
      return true;
    } catch (error) {
      say(error.message);
      return false;
    } finally {
      editsUnderWay--;
    }
  });
  return lastEdit;
}
