// Plays to the end by clicking, at random, whatever is lit. It runs in the page, to spare round trips.
const all = (selector) => [...document.querySelectorAll(selector)];
let luck = 1;
const any = (nodes) => nodes[(luck = (luck * 48271) % 2147483647) % nodes.length];

/** As a pointer would: on whatever lies on top at the middle of the node. */
function click(node) {
  node.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = node.getBoundingClientRect();
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  if (hit?.closest("button") !== node) throw new Error(`${node.outerHTML} is covered`);
  node.click();
}

async function play() {
  const { dataset } = document.body;
  let clicks = 0;
  while (dataset.status !== "over") {
    const changed = new Promise((resume) => {
      const watcher = new MutationObserver(() => resume(watcher.disconnect()));
      watcher.observe(document.body, { attributes: true });
    });
    if (dataset.status === "turn") {
      if (all(".turning").length) click(any(all(".turning")));
      click(any(all(".lit, .choice")));
      if (!document.getElementById("menu").hidden) click(any(all("#menu button")));
      clicks += 1;
    }
    await changed;
  }
  return clicks;
}

// Painting, and laying out the drawing under the buttons, would take most of the time. Clicks land
// just the same without either.
function hide(hidden) {
  document.body.style.opacity = hidden ? 0 : null;
  document.getElementById("picture").style.display = hidden ? "none" : null;
}

hide(true);
window.outcome = null;
play()
  .catch(String)
  .then((outcome) => {
    hide(false);
    window.outcome = outcome;
  });
