// Reference solutions to the medium families.

function long_stretch({nums}, p) {
  let window = 0, ending = -Infinity, best = -Infinity;
  nums.forEach((v, i) => {
    window += v - (i < p.k ? p.fee : nums[i - p.k]);
    if (i + 1 >= p.k) best = Math.max(best, ending = Math.max(window, ending + v - p.fee));
  });
  return nums.length < p.k ? 0 : best;
}

function spaced_picks({nums}, p) {
  const best = Array(p.gap).fill(0);
  nums.forEach((v, i) => best.push(Math.max(best[i + p.gap - 1], best[i] + v - p.fee)));
  return best.pop();
}

function meeting_rooms({intervals}, p) {
  const change = new Int32Array(intervals.reduce((last, [, end]) => Math.max(last, end), 0) + p.gap + 1);
  for (const [start, end] of intervals) {
    const rooms = end - start >= p.long ? p.extra : 1;
    change[start] += rooms;
    change[end + p.gap] -= rooms;
  }
  let busy = 0;
  return change.reduce((most, c) => Math.max(most, busy += c), 0);
}

function odd_coins({nums}, p) {
  const top = nums.reduce((a, b) => Math.max(a, b)), fewest = [0], at = v => v < 0 ? Infinity : fewest[v];
  for (let v = 1; v <= top; v++) fewest.push(1 + Math.min(at(v - p.a), at(v - p.b), at(v - p.c)));
  return nums.map(v => fewest[v] < Infinity ? fewest[v] : -1);
}

function leaping_paths({grid}, p) {
  const ways = grid.map(() => []), at = (i, j) => i < 0 || j < 0 ? 0 : ways[i][j];
  grid.forEach((row, i) => {
    for (let j = 0; j < row.length; j++) {
      const sum = i + j ? at(i - 1, j) + at(i, j - 1) + at(i - p.down, j - p.right) : 1;
      ways[i].push(row[j] === "#" ? 0 : sum % p.m);
    }
  });
  return ways.pop().pop();
}

function few_letters({text}, p) {
  const letters = Array.from(text, c => c.charCodeAt(0) - 97);
  const atMost = k => {
    const inside = Array(26).fill(0);
    let start = 0, kinds = 0, total = 0;
    letters.forEach((c, end) => {
      if (c !== p.free && !inside[c]++) kinds++;
      for (; kinds > k; start++) if (letters[start] !== p.free && !--inside[letters[start]]) kinds--;
      total += end - start + 1;
    });
    return total;
  };
  return atMost(p.k) - (p.exactly ? atMost(p.k - 1) : 0);
}

function narrow_stretches({nums}, p) {
  const highs = [], lows = [];
  let high = 0, low = 0, start = 0, total = 0;
  nums.forEach((v, j) => {
    while (highs.length > high && highs.at(-1) < v) highs.pop();
    while (lows.length > low && lows.at(-1) > v) lows.pop();
    highs.push(v);
    lows.push(v);
    for (; highs[high] - lows[low] > p.d; start++) {
      if (highs[high] === nums[start]) high++;
      if (lows[low] === nums[start]) low++;
    }
    total += Math.max(0, j - start + 1 - p.k);
  });
  return total;
}

function islands({grid}, p) {
  const width = grid[0].length + 1, cells = grid.join(".").split(""), sizes = [];
  const steps = [1, width, ...p.corners ? [width - 1, width + 1] : []].flatMap(step => [step, -step]);
  cells.forEach((cell, first) => {
    if (cell !== "#") return;
    const island = [first];
    cells[first] = ".";
    for (const at of island) {
      for (const step of steps) {
        if (cells[at + step] !== "#") continue;
        cells[at + step] = ".";
        island.push(at + step);
      }
    }
    if (island.length >= p.k) sizes.push(island.length);
  });
  return sizes.sort((a, b) => p.falling ? b - a : a - b);
}

function split_load({nums, k}, p) {
  const boxes = nums.map(v => v + p.pad), heaviest = boxes.reduce((a, b) => Math.max(a, b));
  let low = Math.max(heaviest, Math.ceil(boxes.reduce((a, b) => a + b) / k)), high = low + heaviest;
  while (low < high) {
    const limit = (low + high) >> 1;
    let loads = 1, weight = 0;
    for (let i = 0; i < boxes.length; i++) {
      if ((weight += boxes[i]) <= limit) continue;
      loads++;
      weight = boxes[i];
    }
    if (loads <= k) high = limit;
    else low = limit + 1;
  }
  return low - p.pad + p.pallet;
}

function odd_arithmetic({text}, p) {
  const tokens = text.match(/\d+|./g), tight = "+-"[p.tight];
  let at = 0;
  const level = rank => {
    if (rank === 2) {
      const token = tokens[at++];
      if (token !== "(") return Number(token);
      const inner = level(0);
      at++;
      return inner;
    }
    let value = level(rank + 1);
    while (at < tokens.length && tokens[at] !== ")" && (rank === 0 || tokens[at] === tight)) {
      const operator = tokens[at++], right = level(rank + 1);
      value = (operator === "*" ? value * right : operator === "+" ? value + right : value - right + p.m) % p.m;
    }
    return value;
  };
  return level(0);
}
