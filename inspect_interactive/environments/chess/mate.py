"""Exhaustive proof of forced mates, with python-chess alone. As in chess problems, no draw can be claimed."""

from collections.abc import Iterator

import chess

MAX_DEPTH = 4
"""The longest mate that a puzzle may ask for. Each further move makes a refutation about 30 times dearer."""

MAX_POSITIONS = 5_000_000


class ProofTooLarge(RuntimeError):
    """The search was given up, so there is no verdict."""


class MateSearch:
    """Answers about one position. The caller's board is never changed."""

    def __init__(self, board: chess.Board, max_positions: int = MAX_POSITIONS) -> None:
        self._board = board.copy(stack=False)
        self._fen = board.fen()
        self._max_positions = max_positions
        self.positions = 0
        # What worked at the same depth a moment ago usually works again.
        self._last_attack: dict[int, chess.Move] = {}
        self._last_escape: dict[int, chess.Move] = {}

    def mating_move(self, moves: int) -> chess.Move | None:
        """A move with which the side to move mates in at most `moves`, whatever the defence."""
        if moves < 1:
            return None
        if moves == 1:
            return self._mate_in_one()
        for move in self._attacks(moves):
            self._push(move)
            lost = self.is_lost(moves - 1)
            self._board.pop()
            if lost:
                self._last_attack[moves] = move
                return move
        return None

    def distance(self, limit: int) -> int | None:
        """The length of the shortest forced mate by the side to move, if it is at most `limit`."""
        return next((moves for moves in range(1, limit + 1) if self.mating_move(moves)), None)

    def is_lost(self, moves: int) -> bool:
        """Whether the side to move is mated, or will be within `moves` more of the attacker's."""
        if not any(self._board.generate_legal_moves()):
            return self._board.is_check()
        return self.escape(moves) is None

    def escape(self, moves: int) -> chess.Move | None:
        """A move after which the attacker cannot force mate in `moves`."""
        for move in self._defences(moves):
            self._push(move)
            mate = self.mating_move(moves)
            self._board.pop()
            if mate is None:
                self._last_escape[moves] = move
                return move
        return None

    def best_defence(self, moves: int) -> chess.Move:
        """The move that holds out longest, for a side that has a move and is lost within `moves`."""
        return next(move for shorter in reversed(range(moves)) if (move := self.escape(shorter)))

    def _mate_in_one(self) -> chess.Move | None:
        board = self._board
        for move in _possible_checks(board):
            self._push(move)
            mate = board.is_checkmate() and not board.was_into_check()
            board.pop()
            if mate:
                return move
        return None

    def _attacks(self, moves: int) -> list[chess.Move]:
        board, last = self._board, self._last_attack.get(moves)
        checks = set(_possible_checks(board))
        return sorted(board.generate_legal_moves(), key=lambda m: (m != last, m not in checks, -_taken(board, m)))

    def _defences(self, moves: int) -> Iterator[chess.Move]:
        board, last = self._board, self._last_escape.get(moves)
        # By name, since `is_legal` also takes king-takes-rook for castling.
        if last and last in board.generate_legal_moves(chess.BB_SQUARES[last.from_square]):
            yield last
        others = [move for move in board.generate_legal_moves() if move != last]
        checks = set(_possible_checks(board))
        yield from sorted(others, key=lambda move: (-_taken(board, move), move not in checks))

    def _push(self, move: chess.Move) -> None:
        self.positions += 1
        if self.positions > self._max_positions:
            raise ProofTooLarge(f"No proof within {self._max_positions:,} positions from {self._fen}.")
        self._board.push(move)


def _taken(board: chess.Board, move: chess.Move) -> int:
    return board.piece_type_at(move.to_square) or 0


def _possible_checks(board: chess.Board) -> Iterator[chess.Move]:
    """Pseudo-legal moves among which is every check: far fewer than all moves."""
    king = board.king(not board.turn)
    assert king is not None
    ours, occupied = board.occupied_co[board.turn], board.occupied
    diagonal = chess.BB_DIAG_ATTACKS[king][chess.BB_DIAG_MASKS[king] & occupied]
    straight = (
        chess.BB_RANK_ATTACKS[king][chess.BB_RANK_MASKS[king] & occupied]
        | chess.BB_FILE_ATTACKS[king][chess.BB_FILE_MASKS[king] & occupied]
    )
    # Any move of these may check: by promotion, en passant, castling or discovery.
    anywhere = board.pawns & (chess.BB_RANK_7 if board.turn else chess.BB_RANK_2)
    if board.ep_square is not None:
        anywhere |= board.pawns & chess.BB_PAWN_ATTACKS[not board.turn][board.ep_square]
    if board.castling_rights & ours:
        anywhere |= board.kings
    aimed = chess.BB_DIAG_ATTACKS[king][0] & (board.bishops | board.queens)
    aimed |= (chess.BB_RANK_ATTACKS[king][0] | chess.BB_FILE_ATTACKS[king][0]) & (board.rooks | board.queens)
    for slider in chess.scan_forward(aimed & ours):
        between = chess.between(king, slider) & occupied
        if between.bit_count() == 1:
            anywhere |= between
    for pieces, targets in (
        (board.queens & ~anywhere, diagonal | straight),
        (board.rooks & ~anywhere, straight),
        (board.bishops & ~anywhere, diagonal),
        (board.knights & ~anywhere, chess.BB_KNIGHT_ATTACKS[king]),
        (board.pawns & ~anywhere, chess.BB_PAWN_ATTACKS[not board.turn][king]),
        (anywhere, chess.BB_ALL),
    ):
        if pieces & ours and targets & ~ours:
            yield from board.generate_pseudo_legal_moves(pieces, targets)
