// Hands each page to its screen's module, which exports `draw(page, root, fresh)`.
// `fresh` is true for a screen's first page. A module may export its own `root`.

import { $, element } from "./dom.js";
import { say, watch } from "./server.js";

function rootOf(name) {
  if (!$(name)) document.body.append(element("div", { id: name, className: "screen" }));
  return $(name);
}

watch((screen, page, fresh) => {
  const root = screen.root ?? rootOf(page.script);
  for (const other of document.querySelectorAll(".screen")) other.hidden = other !== root;
  document.title = `${page.status === "turn" ? "Your move: " : ""}${page.title}`;
  document.body.dataset.status = page.closed ? "closed" : page.status;
  screen.draw(page, root, fresh);
  if (fresh) scrollTo(0, 0);
  root.inert = page.closed;
  if (page.closed) say("meeplekit play has ended. Its terminal says how to go on.");
  document.body.dataset.version = page.version;
});

addEventListener("pointerdown", () => document.body.dataset.status === "closed" || say(""));
