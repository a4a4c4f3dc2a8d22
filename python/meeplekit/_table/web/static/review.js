// A review: a bar while it is made, and then its own page in a frame.

import { button, element } from "./dom.js";
import { change } from "./server.js";

const bar = element("header");
const waiting = element("div", { className: "card waiting", role: "status" });
let frame = null;

export function draw(page, root, fresh) {
  if (fresh) {
    bar.replaceChildren(
      element("h1", { title: page.title }, "Review"),
      ...(page.back ? [button("Back to the game", () => change("back"))] : []),
      button("Lobby", () => change("lobby")),
    );
    if (!root.firstChild) root.append(bar, waiting);
  }
  // Moving the frame would load it again, and lose the reader's place.
  if (frame && (frame.number !== page.number || page.status !== "review")) frame = frame.remove();
  waiting.hidden = page.status === "review";
  if (page.status === "review") {
    frame ??= root.appendChild(element("iframe", { src: "document", title: page.title, number: page.number }));
    frame.focus();
  } else if (page.failure) {
    waiting.replaceChildren(element("p", { className: "warning" }, page.failure));
  } else {
    const [value, max] = page.progress;
    const words = value ? `Judging turn ${Math.min(value + 1, max)} of ${max}` : "Judging the first turn";
    waiting.replaceChildren(element("p", {}, words), element("progress", { max, value }));
  }
}

addEventListener("message", ({ source, data }) => {
  if (frame && source === frame.contentWindow && data?.playAgain) change("again", data.playAgain);
});
