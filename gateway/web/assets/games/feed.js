// Reads a game from the API: its frames so far, and then each new one.

const FIRST_PAUSE = 1000, LONGEST_PAUSE = 15000;

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Pauses grow, and differ between browsers so that they do not all return to a restarted gateway at once. */
const pause = (failures) => sleep(Math.min(FIRST_PAUSE * 2 ** failures, LONGEST_PAUSE) * (0.5 + Math.random() / 2));

/** Calls attempt until it works. */
export async function persist(attempt, connected) {
  for (let failures = 0; ; failures++) {
    try {
      const result = await attempt();
      connected(true);
      return result;
    } catch {
      connected(false);
      await pause(failures);
    }
  }
}

async function page(id, offset) {
  const answer = await fetch(`/api/games/${id}/replay?offset=${offset}`);
  if (!answer.ok) throw new Error(`the replay answered ${answer.status}`);
  return answer.json();
}

/** The whole replay as it stands. */
export async function load(id) {
  const replay = await page(id, 0);
  while (replay.moves.length < replay.move_count) {
    const next = await page(id, replay.moves.length);
    // A game that ended between two pages shows more in the second than it did in the first.
    if (next.finished !== replay.finished) return load(id);
    replay.moves.push(...next.moves);
  }
  return replay;
}

/** Passes on each move after the first `seen`, and resolves when the game ends. */
export async function follow(id, seen, moved, connected) {
  for (let failures = 0; ; failures++) {
    const source = new EventSource(`/api/games/${id}/events?after=${seen}`);
    const ended = await new Promise((resolve) => {
      source.addEventListener("open", () => {
        failures = 0;
        connected(true);
      });
      source.addEventListener("move", (event) => {
        const move = JSON.parse(event.data);
        seen = move.number;
        moved(move);
      });
      source.addEventListener("end", () => resolve(true));
      // A browser gives up for good on an error status, so every failure is resumed here and none by it.
      source.addEventListener("error", () => resolve(false));
    });
    source.close();
    if (ended) return;
    connected(false);
    await pause(failures);
  }
}
