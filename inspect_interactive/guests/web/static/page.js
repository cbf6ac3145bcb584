// Comforts only: the forms work without them.

// A piece and then a square write a move into the form. The player still sends it.
const board = document.querySelector(".board");
const field = document.querySelector("#moves .field input");
let from = null;
if (board && field) field.placeholder = "Or tap piece and square";
board?.addEventListener("click", (event) => {
  const square = event.target.closest("[data-square]");
  if (!square || !field) return;
  board.querySelectorAll(".chosen").forEach((other) => other.classList.remove("chosen"));
  const isWhite = (own) => own.dataset.piece === own.dataset.piece.toUpperCase();
  const whiteMoves = board.firstElementChild.dataset.square === "a8";
  if (square.dataset.piece && isWhite(square) === whiteMoves) {
    from = square;
    field.value = "";
  } else if (from) {
    const promotes = from.dataset.piece.toLowerCase() === "p" && /[18]$/.test(square.dataset.square);
    field.value = from.dataset.square + square.dataset.square + (promotes ? "q" : "");
    square.classList.add("chosen");
  }
  from?.classList.add("chosen");
});

// A judge may take a while.
addEventListener("submit", (event) => event.target.setAttribute("aria-busy", "true"));
addEventListener("pageshow", () => {
  document.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
  if (location.hash !== "#latest") return;
  // After a reload too, the next Tab reaches the form.
  document.querySelector("#latest")?.focus({ preventScroll: true });
  document.querySelector("#result ~ *")?.scrollIntoView({ block: "nearest" });
  // Show the position, and as much of the form as fits under it.
  const position = document.querySelector("#latest :is(.table, .board)");
  if (position) {
    document.querySelector("#moves")?.scrollIntoView({ block: "end" });
    position.scrollIntoView({ block: "nearest" });
  }
});
