"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const moves = [...document.querySelectorAll("#moves button")];
const scores = [...document.querySelectorAll("#scores output")];
const notes = [...byId("notes").children];
const last = moves.length - 1;
const STEP_MILLISECONDS = 1000;

// The inverse of `pack` in frames.py.
const pictures = [];
for (const change of data.changes) {
  const before = pictures.at(-1);
  const lines = (part) => (Array.isArray(part) ? before.slice(part[0], part[0] + part[1]) : data.lines[part]);
  pictures.push(change.flatMap(lines));
}

let step = 0;
let timer = null;

// In a review, a step may have a second picture: of the better turn.
function draw(better) {
  byId("picture").innerHTML = pictures[better ? data.better[step] : step].join("\n");
  notes[step].querySelector(".played")?.setAttribute("aria-pressed", !better);
  notes[step].querySelector(".better")?.setAttribute("aria-pressed", better);
}

function show(wanted) {
  moves[step].removeAttribute("aria-current");
  step = Math.max(0, Math.min(last, wanted));
  notes.forEach((note, index) => (note.hidden = index !== step));
  draw(false);
  byId("slider").value = step;
  byId("step").textContent = `${step + 1} / ${last + 1}`;
  scores.forEach((output, line) => (output.textContent = data.scores[line][step] + data.unit));
  const across = (byId("plot").width.baseVal.value * step) / Math.max(last, 1);
  byId("cursor").setAttribute("transform", `translate(${across} 0)`);

  // Scrolls the list alone: scrollIntoView would move the picture out of a narrow window.
  const [move, list] = [moves[step], byId("moves")];
  move.setAttribute("aria-current", "step");
  const margin = list.clientHeight / 5;
  const lowest = move.offsetTop + move.offsetHeight + margin - list.clientHeight;
  list.scrollTop = Math.min(move.offsetTop - margin, Math.max(list.scrollTop, lowest));
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer !== null) return pause();
  if (step === last) show(0);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    show(step + 1);
    if (step === last) pause();
  }, STEP_MILLISECONDS);
}

function go(wanted) {
  pause();
  show(wanted);
}

function nextMistake() {
  const marked = moves.flatMap((move, index) => (move.querySelector(".mark") ? [index] : []));
  go(marked.find((index) => index > step) ?? marked[0] ?? step);
}

const keys = {
  Home: () => go(0),
  PageUp: () => go(step - 10),
  ArrowLeft: () => go(step - 1),
  ArrowRight: () => go(step + 1),
  PageDown: () => go(step + 10),
  End: () => go(last),
  " ": playOrPause,
  B: () => draw(notes[step].querySelector(".better")?.getAttribute("aria-pressed") === "false"),
  M: nextMistake,
};
document.addEventListener("keydown", (event) => {
  const act = keys[event.key] ?? keys[event.key.toUpperCase()];
  if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault(); // or a focused slider or button would act as well
  act();
});

byId("first").onclick = keys.Home;
byId("back").onclick = keys.ArrowLeft;
byId("play").onclick = playOrPause;
byId("next").onclick = keys.ArrowRight;
byId("last").onclick = keys.End;
byId("mistake")?.addEventListener("click", nextMistake);
for (const button of document.querySelectorAll(".played, .better")) {
  button.onclick = () => draw(button.matches(".better"));
}
// The table that serves the page in a frame sets the position up.
for (const button of document.querySelectorAll(".again")) {
  const playAgain = { number: Number(button.dataset.number), part: Number(button.dataset.part) };
  button.onclick = () => parent.postMessage({ playAgain }, location.origin);
}
byId("slider").oninput = (event) => go(Number(event.target.value));
moves.forEach((move, index) => (move.onclick = () => go(index)));
byId("chart").onclick = (event) => {
  const plot = byId("plot").getBoundingClientRect();
  go(Math.round((last * (event.clientX - plot.left)) / plot.width));
};

// game.html#12 opens at step 12.
window.onhashchange = () => go(parseInt(location.hash.slice(1), 10) - 1 || 0);
window.onhashchange();
