
// Choosing an episode. The address after "#" names it and the step, so that a link or a reload comes back to both.
const KEYS = ["task", "model", "sample", "epoch"];

function choose(chosen, notice = "") {
  episode = chosen;
  const offer = (id, options) => $(id).replaceChildren(...options.map(([text, value, selected]) => new Option(text, value, false, selected)));
  const names = (among, key) => [...new Set(among.map((own) => own[key]))].map((name) => [name, name, name === chosen[key]]);
  const title = (own) => `${own.cause?.label ?? own.ending.replace(/_/g, " ")}: ${own.sample}${own.epoch > 1 ? `, epoch ${own.epoch}` : ""}`;
  const ofTask = episodes.filter((own) => own.task === chosen.task);
  offer("choose-task", names(episodes, "task"));
  offer("choose-model", names(ofTask, "model"));
  offer("choose-episode", ofTask.filter((own) => own.model === chosen.model).map((own) => [title(own), episodes.indexOf(own), own === chosen]));
  tell(notice);
}

const tell = (notice) => Object.assign($("notice"), { textContent: notice, hidden: !notice });

// The episode that agrees with the wanted one on the most keys, taken in order.
function nearest(wanted) {
  return KEYS.reduce((among, key) => {
    const agreeing = among.filter((own) => String(own[key]) === String(wanted[key]));
    return agreeing.length ? agreeing : among;
  }, episodes)[0];
}

function stepTo(wanted) {
  go(wanted);
  const address = new URLSearchParams([...KEYS.map((key) => [key, episode[key]]), ["step", position]]);
  history.replaceState(null, "", `#${address}`);
}

function switchTo(chosen, notice) {
  choose(chosen, notice);
  stepTo(0);
}

function followAddress() {
  const wanted = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!wanted.sample) return;
  const found = nearest({ epoch: 1, ...wanted });
  const exact = KEYS.every((key) => !(key in wanted) || String(found[key]) === wanted[key]);
  choose(found, exact ? "" : "This report does not hold the episode that the address names. Here is another.");
  // A link from a loss names no step, and opens on the turn at fault.
  go(exact && "step" in wanted ? Number(wanted.step) || 0 : exact && found.cause ? faultyPosition() : 0);
  $("player").scrollIntoView();
}

if (episodes.length) {
  $("player").hidden = false;
  $("choose-task").onchange = () => switchTo(nearest({ task: $("choose-task").value, model: episode.model }));
  $("choose-model").onchange = () => {
    const found = nearest({ ...episode, model: $("choose-model").value });
    switchTo(found, found.sample === episode.sample ? "" : `${found.model} did not play ${episode.sample}. Here is another.`);
  };
  $("choose-episode").onchange = () => switchTo(episodes[$("choose-episode").value]);
  $("first").onclick = () => stepTo(0);
  $("previous").onclick = () => stepTo(position - 1);
  $("next").onclick = () => stepTo(position + 1);
  $("last").onclick = () => stepTo(Infinity);
  // Browsers limit how often the address may change, so it waits for the end of a drag.
  $("position").oninput = () => go(Number($("position").value));
  $("position").onchange = () => stepTo(position);
  addEventListener("hashchange", followAddress);
  // A link to the address that the page has already changes nothing.
  addEventListener("click", ({ target }) => target.hash && target.hash === location.hash && followAddress());
  choose(episodes[0]);
  go(0);
  followAddress();
  // The charts above take their height only when they have loaded.
  addEventListener("load", followAddress);
}
