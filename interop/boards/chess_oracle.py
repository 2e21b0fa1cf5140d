"""Read games in PGN from standard input, and print python-chess's account of each as a line of JSON."""

import json
import sys

import chess
import chess.pgn


def ending(board: chess.Board) -> str:
    """Name the rule that ends the game here, taking claimable draws as automatic."""
    if board.is_checkmate():
        return "checkmate"
    if board.is_stalemate():
        return "stalemate"
    if board.is_insufficient_material():
        return "insufficient_material"
    if board.is_fifty_moves():
        return "fifty_moves"
    if board.is_repetition(3):
        return "threefold_repetition"
    return ""


def describe(board: chess.Board, san: str) -> dict[str, object]:
    """Describe the position that the move `san` has just led to."""
    reason = ending(board)
    return {
        "fen": board.fen(),
        "san": san,
        "in_check": board.is_check(),
        "legal_moves": None if reason else sorted(m.uci() for m in board.legal_moves),
        "ending": reason,
    }


def main() -> None:
    """Replay every game."""
    while game := chess.pgn.read_game(sys.stdin):
        if game.errors:
            raise game.errors[0]
        board = game.board()
        positions = [describe(board, "")]
        for move in game.mainline_moves():
            positions.append(describe(board, board.san_and_push(move)))
        account = {
            "white": game.headers["White"],
            "recorded_result": game.headers["Result"],
            "result": board.result(),
            "positions": positions,
        }
        print(json.dumps(account))


if __name__ == "__main__":
    main()
