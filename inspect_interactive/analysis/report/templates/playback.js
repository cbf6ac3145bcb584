"use strict";
// Every text from a log goes in through append() or Option(), so it stays text.
const { episodes, pieces } = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);
const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const KINDS = { turn: "Turn", rejected: "Rejected at turn", held: "Held at turn", forced: "Forced at turn" };
let episode = null;
let position = 0;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child));
  return made;
}

const count = (number, one, many) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
const picture = (src, alt) => Object.assign(element("img"), { src, alt });
const squares = (fen) => [...fen.split(" ")[0].replace(/\//g, "").replace(/\d/g, (n) => " ".repeat(n))];

function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

function board(fen, earlier) {
  const now = squares(fen), before = squares(earlier ?? fen);
  const flipped = episode.opening.fen?.split(" ")[1] === "b";
  const drawn = now.map((_, place) => {
    const index = flipped ? 63 - place : place, file = index % 8, rank = 8 - (index >> 3);
    const square = element("div", "square", place % 8 === 0 && `${rank}`, place > 55 && element("span", "", "abcdefgh"[file]));
    square.classList.toggle("dark", (file + rank) % 2 === 1);
    square.classList.toggle("moved", now[index] !== before[index]);
    square.dataset.square = `${"abcdefgh"[file]}${rank}`;
    if (pieces[now[index]]) square.append(picture(pieces[now[index]], now[index]));
    return square;
  });
  return element("div", "board", ...drawn);
}

function cards(name, text) {
  const drawn = (text.match(/[2-9TJQKA][shdc]?/g) ?? []).map(([rank, suit]) =>
    element("span", `playing-card${suit === "h" || suit === "d" ? " red" : ""}`, rank === "T" ? "10" : rank, SUITS[suit]));
  return drawn.length ? element("div", "", element("small", "", name), ...drawn) : null;
}

function felt(title, { hole, board }, shown = {}) {
  const others = Object.entries(shown).filter(([name]) => name !== "player").map(([name, held]) => cards(name, held));
  return element("div", "felt", element("b", "", title), cards("Player", hole), cards("Board", board), ...others);
}

function scene() {
  const sofar = [episode.opening, ...episode.steps.slice(0, position)], step = sofar.at(-1);
  const fens = sofar.map((own) => own.fen).filter((fen) => fen);
  const hands = (step.hands ?? []).map((hand) =>
    felt(`Hand ${hand.number}: ${hand.won < 0 ? "lost" : "won"} ${count(Math.abs(hand.won), "chip", "chips")}`, hand.cards, hand.shown));
  return [fens.length && board(fens.at(-1), fens.at(-2)), ...hands, step.cards && felt("To act", step.cards)];
}

// A forfeit's turn is one that was never played, so it falls on the last step.
function faultyPosition() {
  const index = episode.steps.findLastIndex((step) => step.turn === episode.cause.turn);
  return index < 0 ? episode.steps.length : index + 1;
}

function remarks(step) {
  const made = [
    step.truth && `That reply is false. The truth: ${step.truth}`,
    step.centipawn_loss && `This cost ${step.centipawn_loss} centipawns. The engine plays ${step.best_move}.`,
    step.expected_loss && `This lost ${step.expected_loss.toPrecision(3)} in expectation.`,
  ].map((text) => text && element("p", "note", text));
  const cause = episode.cause;
  if (cause && position === faultyPosition()) {
    made.push(element("p", "verdict", element("b", "", `${cause.label} at turn ${cause.turn}. `), cause.detail));
  }
  if (position < episode.steps.length) return made;
  const ending = element("b", "", `Ending: ${episode.ending.replace(/_/g, " ")}. `);
  const omitted = episode.omitted && `${count(episode.omitted, "step is", "steps are")} not shown. `;
  const tone = episode.won ? "verdict won" : cause || episode.error ? "verdict" : "note";
  made.push(element("p", tone, ending, omitted, episode.error, episode.secret && element("small", "", episode.secret)));
  return [...made, episode.picture && picture(episode.picture, "The episode's picture")];
}

function showStep() {
  const step = episode.steps[position - 1];
  const words = (label, text) => (text ? [element("small", "", label), element("pre", "", text)] : []);
  // A ruling means nothing without the problem.
  const told = !step || step.with_opening ? words("What the player was told", episode.opening.reply) : [];
  const parts = step
    ? [element("h4", "", `${KINDS[step.kind]} ${step.turn}`), ...told, ...words("The player", step.sent), ...scene(), ...words("The reply", step.reply)]
    : [element("h4", "", episode.title), ...scene(), ...told];
  $("step").replaceChildren(...[...parts, ...remarks(step ?? {})].filter((part) => part));
}

function branch([reply, probability, hypotheses, taken]) {
  const fill = element("i");
  fill.style.width = `${100 * probability}%`;
  const odds = `${percent(probability)}, ${hypotheses.toLocaleString("en")} left`;
  return element("div", taken ? "branch taken" : "branch", element("span", "", taken && "→ ", reply), element("div", "bar", fill), element("span", "", odds));
}

function node(step, current) {
  const own = step.node, support = own.support;
  const state = `Turn ${step.turn}: ${own.state}`;
  const answer = support === 1 ? "Proven by the evidence." : support === 0 ? "Ruled out by the evidence." : `A guess, with a chance of ${percent(support)}.`;
  const advised = own.reference ? ["The reference: ", element("code", "", own.reference), ". "] : [];
  return element(
    "div",
    current ? "node current" : "node",
    element("small", "", state),
    element("code", "question", step.sent.length > 300 ? `${step.sent.slice(0, 299)}…` : step.sent),
    element("small", "", support === null ? `Worth ${own.gain} bits.` : answer),
    ...own.branches.map(branch),
    own.others > 0 && element("div", "branch", element("span", "", `and ${count(own.others, "other reply", "other replies")}`), element("span")),
    own.advice && element("div", "advice", ...advised, own.advice),
  );
}

function showTree() {
  const tree = $("tree"), played = episode.steps.slice(0, position);
  const exact = episode.steps.some((step) => step.node);
  const plain = (step, current) =>
    element("div", current ? "node current" : "node", element("small", "", `${KINDS[step.kind]} ${step.turn}`), element("code", "", step.sent.slice(0, 200)));
  const nodes = played.map((step, index) => (step.node ? node : plain)(step, index === position - 1));
  const hint = !position && element("p", "quiet", "Step forward to see each choice.");
  tree.replaceChildren(...[element("h4", "", exact ? "Decision tree" : "Actions"), hint, ...nodes].filter((part) => part));
  tree.scrollTop = tree.scrollHeight;
}

function go(wanted) {
  const last = episode.steps.length;
  position = Math.max(0, Math.min(last, wanted));
  Object.assign($("position"), { max: last, value: position });
  $("counter").value = `${position} / ${last}`;
  $("first").disabled = $("previous").disabled = position === 0;
  $("next").disabled = $("last").disabled = position === last;
  showStep();
  showTree();
}
