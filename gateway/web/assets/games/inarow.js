// What tic-tac-toe and Connect 4 share.
import { s } from "./dom.js";
import { note, range, who } from "./parts.js";

export const seatOf = (mark) => "XO".indexOf(mark);

/** The win or block that the last move passed over. Only a replay's views list them. */
export function lastMiss(view) {
  for (const [what, list] of [["win", view.missed_wins], ["block", view.missed_blocks]]) {
    const miss = list?.find((m) => m.move_number === view.move_count);
    if (miss) return { what, moves: miss.missed };
  }
  return null;
}

export function missWords(view) {
  const miss = lastMiss(view);
  return miss ? `, missing a ${miss.what}` : "";
}

export function missNote(view, players) {
  const miss = lastMiss(view);
  return miss && note(who(players[(view.move_count - 1) % 2]), ` missed a ${miss.what}, at the dashed ring.`);
}

/** A stroke through each run of `length` marks, on a board whose cells are 100 wide. */
export function winningLines(board, length) {
  return board.flatMap((cells, row) => cells.flatMap((mark, column) =>
    [[0, 1], [1, 0], [1, 1], [1, -1]]
      .filter(([down, right]) => mark && range(length).every((i) => board[row + i * down]?.[column + i * right] === mark))
      .map(([down, right]) => s("path.winning", {
        d: `M${column * 100 + 50} ${row * 100 + 50}l${right * (length - 1) * 100} ${down * (length - 1) * 100}`,
      }))));
}
