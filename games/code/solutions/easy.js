// Reference solutions to the easy families.

function multiples_sum({n}, p) {
  const total = d => { const terms = Math.floor(n / d); return terms * (terms + 1) / 2 * d; };
  let common = p.b;
  while (common % p.a) common += p.b;
  return total(p.a) + total(p.b) - total(common) * (1 + p.exactly);
}

function run_length({text}, p) {
  const out = [];
  for (let i = 0, j = 0; i < text.length; i = j) {
    while (text[j] === text[i]) j++;
    out.push(j - i < p.k ? text.slice(i, j) : p.order ? text[i] + (j - i) : (j - i) + text[i]);
  }
  return out.join("");
}

function sliding_cipher({text}, p) {
  let i = 0;
  return text.replace(/[a-zA-Z]/g, c => {
    const first = c < "a" ? 65 : 97, shift = (p.a + p.b * i++) % 26;
    return String.fromCharCode(first + (c.charCodeAt(0) - first + (p.back ? 26 - shift : shift)) % 26);
  });
}

function ring_window({nums, k}, p) {
  const worth = nums.map(v => v % p.m ? v : v * p.times), pick = p.low ? Math.min : Math.max;
  let total = worth.slice(0, k).reduce((a, b) => a + b), best = total;
  for (let i = 0; i < worth.length; i++) best = pick(best, total += worth[(i + k) % worth.length] - worth[i]);
  return best;
}

function remainder_pairs({nums}, p) {
  const seen = Array(p.m).fill(0), mod = v => (v % p.m + p.m) % p.m;
  let pairs = 0;
  for (const v of nums) {
    pairs += seen[mod(p.minus ? p.r + v : p.r - v)];
    seen[mod(v)]++;
  }
  return pairs;
}

function digit_sort({nums}, p) {
  const digits = v => v && v % p.base + digits(Math.floor(v / p.base));
  return nums.map(v => [digits(v) * (p.falling ? -1e6 : 1e6) + (p.ties ? -v : v), v])
    .sort((a, b) => a[0] - b[0]).map(keyed => keyed[1]);
}

function collapse({text}, p) {
  const letters = [], runs = [];
  for (const c of text) {
    const run = letters.at(-1) === c ? runs.at(-1) + 1 : 1;
    letters.push(c);
    runs.push(run);
    if (run === p.k && c !== "abcd"[p.safe]) runs.length = letters.length -= p.k;
  }
  return letters.join("");
}

function common_words({text}, p) {
  const counts = new Map();
  for (const w of text.toLowerCase().split(" ")) if (w.length >= p.length) counts.set(w, (counts.get(w) ?? 0) + 1);
  return [...counts.keys()]
    .sort((a, b) => counts.get(b) - counts.get(a) || (a < b ? -1 : 1) * (p.ties ? -1 : 1)).slice(0, p.top);
}

function robot_walk({text}, p) {
  const seen = new Set([0]), ahead = [0, 1, 0, -1, 0];
  let east = 0, north = 0, facing = p.east;
  for (const c of text) {
    if (c === "L" || c === "R") {
      facing = (facing + (c === "L" ? 3 : 1)) % 4;
      continue;
    }
    const step = c === "F" ? p.jump : -1;
    east = (east + step * ahead[facing] + p.w) % p.w;
    north = (north + step * ahead[facing + 1] + p.h) % p.h;
    seen.add(north * p.w + east);
  }
  return seen.size;
}

function steady_stretches({nums}, p) {
  let run = 1, total = 0;
  for (let i = 1; i < nums.length; i++) {
    const step = nums[i] - nums[i - 1];
    run = step >= p.low && step <= p.high ? run + 1 : 1;
    total += Math.max(0, run - p.k + 1);
  }
  return total;
}
