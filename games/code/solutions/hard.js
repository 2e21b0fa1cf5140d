// Reference solutions to the hard families.

function big_inversions({nums}, p) {
  const shift = nums.reduce((most, v) => Math.max(most, Math.abs(v)), 0) + 1, size = 2 * shift;
  const seen = new Int32Array(size);
  let pairs = 0;
  nums.forEach((v, j) => {
    pairs += j;
    for (let i = Math.min(size - 1, p.times * v + p.plus + shift); i > 0; i -= i & -i) pairs -= seen[i];
    for (let i = v + shift; i < size; i += i & -i) seen[i]++;
  });
  return pairs;
}

function steep_subsequence({nums}, p) {
  const tails = [];
  for (const number of nums) {
    const v = p.falling ? -number : number;
    let low = 0, high = tails.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (tails[middle] <= v - p.d) low = middle + 1;
      else high = middle;
    }
    tails[low] = Math.min(tails[low] ?? v, v);
  }
  return tails.length;
}

function paid_jobs({intervals}, p) {
  const last = intervals.reduce((most, job) => Math.max(most, job[1]), 0) + p.rest;
  const freeing = Array(last + 1).fill(null), best = [0];
  for (const job of intervals) (freeing[job[1] + p.rest] ??= []).push(job);
  for (let time = 1; time <= last; time++) {
    best.push(best[time - 1]);
    for (const job of freeing[time] ?? []) best[time] = Math.max(best[time], best[job[0]] + job[2] - p.fee);
  }
  return best[last];
}

function coupon_routes({n, edges}, p) {
  const roads = Array.from({length: n}, () => []), mostLeft = Array(n).fill(-1), byCost = new Map();
  for (const [a, b, toll] of edges) {
    roads[a].push([b, toll]);
    roads[b].push([a, toll]);
  }
  const push = (cost, town, left) => {
    if (left <= mostLeft[town]) return;
    if (!byCost.has(cost)) byCost.set(cost, []);
    byCost.get(cost).push([town, left]);
  };
  push(0, p.last * (n - 1), p.coupons);
  let total = 0;
  for (let cost = 0; byCost.size; byCost.delete(cost++)) {
    for (const [town, left] of byCost.get(cost) ?? []) {
      if (left <= mostLeft[town]) continue;
      if (mostLeft[town] < 0) total += cost;
      mostLeft[town] = left;
      for (const [to, toll] of roads[town]) {
        push(cost + toll, to, left);
        push(cost + Math.floor(toll / p.divisor), to, left - 1);
      }
    }
  }
  return total;
}

function priced_edits({text, target}, p) {
  const a = text.split(""), b = target.split("");
  let older, above = Array.from({length: b.length + 1}, (_, j) => j * p.insert);
  a.forEach((c, i) => {
    const row = [(i + 1) * p.delete];
    for (let j = 0; j < b.length; j++) {
      const cost = Math.min(above[j + 1] + p.delete, row[j] + p.insert, above[j] + (c === b[j] ? 0 : p.replace));
      row.push(i && j && c === b[j - 1] && b[j] === a[i - 1] ? Math.min(cost, older[j - 1] + p.swap) : cost);
    }
    [older, above] = [above, row];
  });
  return above.pop();
}

function vital_links({n, edges}, p) {
  const links = Array.from({length: n}, () => []), entered = Array(n).fill(0);
  for (const edge of edges) {
    links[edge[0]].push(edge);
    links[edge[1]].push(edge);
  }
  let clock = 0, total = 0;
  const visit = (v, via) => {
    let low = entered[v] = ++clock;
    for (const edge of links[v]) {
      const to = edge[0] + edge[1] - v;
      if (edge !== via) low = Math.min(low, entered[to] || visit(to, edge));
    }
    const side = clock - entered[v] + 1, smaller = Math.min(side, n - side);
    if (low === entered[v] && smaller >= p.k) total += via[2] * (p.larger ? n - smaller : smaller) + p.plus;
    return low;
  };
  visit(0, null);
  return total;
}

function tree_distances({n, edges}, {m, r}) {
  const near = Array.from({length: n}, () => []);
  for (const edge of edges) {
    near[edge[0]].push(edge);
    near[edge[1]].push(edge);
  }
  let pairs = 0;
  const visit = (v, via) => {
    const depths = Array(m).fill(0);
    depths[0] = 1;
    for (const edge of near[v]) {
      if (edge === via) continue;
      const below = visit(edge[0] + edge[1] - v, edge), length = edge[2] % m;
      for (let d = 0; d < m; d++) pairs += below[d] * depths[(r - d - length + 2 * m) % m];
      for (let d = 0; d < m; d++) depths[(d + length) % m] += below[d];
    }
    return depths;
  };
  visit(0, null);
  return pairs;
}

function far_term({n}, p) {
  const times = (a, b) => a.map(row => b[0].map((_, j) => row.reduce((sum, v, k) => sum + v * b[k][j], 0) % p.m));
  let step = [[p.a, p.b, p.c, 0], [1, 0, 0, 0], [0, 0, 1, 1], [0, 0, 0, 1]], state = [[p.second], [p.first], [2], [1]];
  for (; n; n = Math.floor(n / 2), step = times(step, step)) if (n % 2) state = times(step, state);
  return state[1][0];
}

function lucky_numbers({n}, p) {
  const known = new Map();
  const upTo = (top, need) => {
    if (top <= 0) return top === 0 && need === 0 ? 1 : 0;
    const key = top + " " + need;
    if (!known.has(key)) {
      let count = 0;
      for (let d = 0; d < p.base; d++) {
        if (d !== p.banned) count += upTo(Math.floor((top - d) / p.base), (need + d * (p.m - 1)) % p.m);
      }
      known.set(key, count);
    }
    return known.get(key);
  };
  return upTo(n, 0) - 1;
}

function every_stretch({nums}, p) {
  const maxima = list => {
    const stack = [-1];
    let total = 0;
    [...list, Infinity].forEach((v, i) => {
      while (stack.length > 1 && list[stack.at(-1)] < v) {
        const top = stack.pop();
        total += list[top] * (top - stack.at(-1)) * (i - top);
      }
      stack.push(i);
    });
    return total;
  };
  return p.high * maxima(nums) + p.low * maxima(nums.map(v => -v));
}
