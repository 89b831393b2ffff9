// The learner's arithmetic, in AssemblyScript with SIMD. `sim/learner/network.ts` describes the memory that it works on.
// Pointers and widths are in bytes, and every width is a multiple of 128.
//
// Gradients are added up as whole numbers. Their sum is then the same in any order, and so on any number of threads.

/** The width of the first layer, and that of an option's and of the critic's. */
let trunk: usize = 0;
let head: usize = 0;
/** Where the dense weights start, counted from the first weight. */
let dense: usize = 0;
/** This thread's own room to work in. */
let scratch: usize = 0;

/** Without it, an option whose units had all gone below zero could never be learned about again. */
const LEAK: f32 = 0.125;
const GRADIENT_SCALE: f32 = 8192;
/** Adding 1.5 × 2^23 leaves a float's nearest whole number in its low bits. V8 would build a constant at every use. */
let rounding: f32 = 0;

export function setShape(trunkBytes: usize, headBytes: usize, denseAt: usize, scratchAt: usize): void {
  trunk = trunkBytes;
  head = headBytes;
  dense = denseAt;
  scratch = scratchAt;
  rounding = 12582912;
}

function whole(scaled: v128, rounder: v128): v128 {
  return i32x4.sub(f32x4.add(scaled, rounder), rounder);
}

function addWhole(to: usize, scaled: v128, rounder: v128): void {
  v128.store(to, i32x4.add(v128.load(to), inline.always(whole(scaled, rounder))));
}

function total(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

function dot(x: usize, y: usize, width: usize): f32 {
  let a = f32x4.splat(0);
  let b = a;
  for (let at: usize = 0; at < width; at += 64) {
    a = f32x4.add(a, f32x4.mul(v128.load(x + at), v128.load(y + at)));
    b = f32x4.add(b, f32x4.mul(v128.load(x + at, 16), v128.load(y + at, 16)));
    a = f32x4.add(a, f32x4.mul(v128.load(x + at, 32), v128.load(y + at, 32)));
    b = f32x4.add(b, f32x4.mul(v128.load(x + at, 48), v128.load(y + at, 48)));
  }
  return inline.always(total(f32x4.add(a, b)));
}

/** `out` becomes `start` plus some rows, times `leak` where that is below zero. `list` has their count and then their places. */
function sumRows(out: usize, start: usize, weights: usize, list: usize, width: usize, leak: f32): void {
  const end = list + 4 + 4 * load<usize>(list);
  const below = f32x4.splat(leak);
  for (let at: usize = 0; at < width; at += 128) {
    let a = v128.load(start + at);
    let b = v128.load(start + at, 16);
    let c = v128.load(start + at, 32);
    let d = v128.load(start + at, 48);
    let e = v128.load(start + at, 64);
    let f = v128.load(start + at, 80);
    let g = v128.load(start + at, 96);
    let h = v128.load(start + at, 112);
    for (let item = list + 4; item < end; item += 4) {
      const row = weights + at + load<usize>(item);
      a = f32x4.add(a, v128.load(row));
      b = f32x4.add(b, v128.load(row, 16));
      c = f32x4.add(c, v128.load(row, 32));
      d = f32x4.add(d, v128.load(row, 48));
      e = f32x4.add(e, v128.load(row, 64));
      f = f32x4.add(f, v128.load(row, 80));
      g = f32x4.add(g, v128.load(row, 96));
      h = f32x4.add(h, v128.load(row, 112));
    }
    v128.store(out + at, f32x4.pmax(a, f32x4.mul(a, below)));
    v128.store(out + at, f32x4.pmax(b, f32x4.mul(b, below)), 16);
    v128.store(out + at, f32x4.pmax(c, f32x4.mul(c, below)), 32);
    v128.store(out + at, f32x4.pmax(d, f32x4.mul(d, below)), 48);
    v128.store(out + at, f32x4.pmax(e, f32x4.mul(e, below)), 64);
    v128.store(out + at, f32x4.pmax(f, f32x4.mul(f, below)), 80);
    v128.store(out + at, f32x4.pmax(g, f32x4.mul(g, below)), 96);
    v128.store(out + at, f32x4.pmax(h, f32x4.mul(h, below)), 112);
  }
}

/** Adds one scaled gradient to each row of a list. */
function addToRows(gradients: usize, from: usize, list: usize, width: usize): void {
  const end = list + 4 + 4 * load<usize>(list);
  const rounder = f32x4.splat(rounding);
  for (let at: usize = 0; at < width; at += 128) {
    const a = inline.always(whole(v128.load(from + at), rounder));
    const b = inline.always(whole(v128.load(from + at, 16), rounder));
    const c = inline.always(whole(v128.load(from + at, 32), rounder));
    const d = inline.always(whole(v128.load(from + at, 48), rounder));
    const e = inline.always(whole(v128.load(from + at, 64), rounder));
    const f = inline.always(whole(v128.load(from + at, 80), rounder));
    const g = inline.always(whole(v128.load(from + at, 96), rounder));
    const h = inline.always(whole(v128.load(from + at, 112), rounder));
    for (let item = list + 4; item < end; item += 4) {
      const row = gradients + at + load<usize>(item);
      v128.store(row, i32x4.add(a, v128.load(row)));
      v128.store(row, i32x4.add(b, v128.load(row, 16)), 16);
      v128.store(row, i32x4.add(c, v128.load(row, 32)), 32);
      v128.store(row, i32x4.add(d, v128.load(row, 48)), 48);
      v128.store(row, i32x4.add(e, v128.load(row, 64)), 64);
      v128.store(row, i32x4.add(f, v128.load(row, 80)), 80);
      v128.store(row, i32x4.add(g, v128.load(row, 96)), 96);
      v128.store(row, i32x4.add(h, v128.load(row, 112)), 112);
    }
  }
}

function addScaled(gradients: usize, x: usize, by: f32, width: usize): void {
  const factor = f32x4.splat(by);
  const rounder = f32x4.splat(rounding);
  for (let at: usize = 0; at < width; at += 64) {
    inline.always(addWhole(gradients + at, f32x4.mul(factor, v128.load(x + at)), rounder));
    inline.always(addWhole(gradients + at + 16, f32x4.mul(factor, v128.load(x + at, 16)), rounder));
    inline.always(addWhole(gradients + at + 32, f32x4.mul(factor, v128.load(x + at, 32)), rounder));
    inline.always(addWhole(gradients + at + 48, f32x4.mul(factor, v128.load(x + at, 48)), rounder));
  }
}

/** Lists, in the scratch, the places of the first layer's units that are on. It has no branch to mispredict. */
function listActive(first: usize): usize {
  let end = scratch;
  for (let at: usize = 0; at < trunk; at += 16) {
    store<usize>(end, at);
    end += (<usize>(load<i32>(first + at) > 0)) << 2;
    store<usize>(end, at + 4);
    end += (<usize>(load<i32>(first + at, 4) > 0)) << 2;
    store<usize>(end, at + 8);
    end += (<usize>(load<i32>(first + at, 8) > 0)) << 2;
    store<usize>(end, at + 12);
    end += (<usize>(load<i32>(first + at, 12) > 0)) << 2;
  }
  return end;
}

/** The second layer: the options' context and then, if `width` reaches so far, the critic's units. */
function project(out: usize, weights: usize, first: usize, width: usize): void {
  const end = listActive(first);
  const matrix = weights + dense + trunk + 6 * head;
  for (let at: usize = 0; at < width; at += 128) {
    const bias = weights + dense + trunk + at;
    let a = v128.load(bias);
    let b = v128.load(bias, 16);
    let c = v128.load(bias, 32);
    let d = v128.load(bias, 48);
    let e = v128.load(bias, 64);
    let f = v128.load(bias, 80);
    let g = v128.load(bias, 96);
    let h = v128.load(bias, 112);
    for (let item = scratch; item < end; item += 4) {
      const unit = load<usize>(item);
      const by = v128.load_splat<f32>(first + unit);
      const row = matrix + at + unit * (head >> 1);
      a = f32x4.add(a, f32x4.mul(by, v128.load(row)));
      b = f32x4.add(b, f32x4.mul(by, v128.load(row, 16)));
      c = f32x4.add(c, f32x4.mul(by, v128.load(row, 32)));
      d = f32x4.add(d, f32x4.mul(by, v128.load(row, 48)));
      e = f32x4.add(e, f32x4.mul(by, v128.load(row, 64)));
      f = f32x4.add(f, f32x4.mul(by, v128.load(row, 80)));
      g = f32x4.add(g, f32x4.mul(by, v128.load(row, 96)));
      h = f32x4.add(h, f32x4.mul(by, v128.load(row, 112)));
    }
    v128.store(out + at, a);
    v128.store(out + at, b, 16);
    v128.store(out + at, c, 32);
    v128.store(out + at, d, 48);
    v128.store(out + at, e, 64);
    v128.store(out + at, f, 80);
    v128.store(out + at, g, 96);
    v128.store(out + at, h, 112);
  }
}

/**
 * Back through 32 of the second layer's columns, whose slopes are at `from`: into their weights' gradients, and into the
 * slopes of the first layer's listed units. `matrix` counts from the first weight.
 */
function projectBack(weights: usize, gradients: usize, matrix: usize, first: usize, end: usize, from: usize): void {
  const rounder = f32x4.splat(rounding);
  const stride = head >> 1;
  const atFirst = scratch + trunk;
  const a = v128.load(from);
  const b = v128.load(from, 16);
  const c = v128.load(from, 32);
  const d = v128.load(from, 48);
  const e = v128.load(from, 64);
  const f = v128.load(from, 80);
  const g = v128.load(from, 96);
  const h = v128.load(from, 112);
  for (let item = scratch; item < end; item += 4) {
    const unit = load<usize>(item);
    const by = v128.load_splat<f32>(first + unit);
    const to = gradients + matrix + unit * stride;
    v128.store(to, i32x4.add(v128.load(to), inline.always(whole(f32x4.mul(by, a), rounder))));
    v128.store(to, i32x4.add(v128.load(to, 16), inline.always(whole(f32x4.mul(by, b), rounder))), 16);
    v128.store(to, i32x4.add(v128.load(to, 32), inline.always(whole(f32x4.mul(by, c), rounder))), 32);
    v128.store(to, i32x4.add(v128.load(to, 48), inline.always(whole(f32x4.mul(by, d), rounder))), 48);
    v128.store(to, i32x4.add(v128.load(to, 64), inline.always(whole(f32x4.mul(by, e), rounder))), 64);
    v128.store(to, i32x4.add(v128.load(to, 80), inline.always(whole(f32x4.mul(by, f), rounder))), 80);
    v128.store(to, i32x4.add(v128.load(to, 96), inline.always(whole(f32x4.mul(by, g), rounder))), 96);
    v128.store(to, i32x4.add(v128.load(to, 112), inline.always(whole(f32x4.mul(by, h), rounder))), 112);
    const row = weights + matrix + unit * stride;
    let one = f32x4.add(f32x4.mul(a, v128.load(row)), f32x4.mul(b, v128.load(row, 16)));
    let other = f32x4.add(f32x4.mul(c, v128.load(row, 32)), f32x4.mul(d, v128.load(row, 48)));
    one = f32x4.add(one, f32x4.add(f32x4.mul(e, v128.load(row, 64)), f32x4.mul(f, v128.load(row, 80))));
    other = f32x4.add(other, f32x4.add(f32x4.mul(g, v128.load(row, 96)), f32x4.mul(h, v128.load(row, 112))));
    store<f32>(atFirst + unit, load<f32>(atFirst + unit) + inline.always(total(f32x4.add(one, other))));
  }
}

function after(list: usize): usize {
  return list + 4 + 4 * load<usize>(list);
}

/**
 * Weighs a decision's options. `lists` has the rows of the view and then those of each option. `out` gets the critic's
 * two figures in 16 bytes, the two layers, each option's units, and each option's logit.
 */
export function weigh(weights: usize, lists: usize, options: usize, out: usize, withCritic: bool): void {
  const first = out + 16;
  const second = first + trunk;
  const units = second + 2 * head;
  const logits = units + options * head;
  const readouts = weights + dense + trunk + 2 * head;
  sumRows(first, weights + dense, weights, lists, trunk, 0);
  project(second, weights, first, withCritic ? 2 * head : head);
  let list = lists;
  for (let option: usize = 0; option < options; option++) {
    list = after(list);
    sumRows(units + option * head, second, weights, list, head, LEAK);
    store<f32>(logits + 4 * option, dot(units + option * head, readouts, head));
  }
  if (!withCritic) return;
  const critic = second + head;
  for (let at = critic; at < units; at += 16) v128.store(at, f32x4.pmax(v128.load(at), f32x4.splat(0)));
  store<f32>(out, dot(critic, readouts + head, head) + load<f32>(readouts + 3 * head));
  store<f32>(out, dot(critic, readouts + 2 * head, head) + load<f32>(readouts + 3 * head, 4), 4);
}

/**
 * Adds to `gradients` the slope of a sum: each logit times the number that has since been written in its place, and the
 * critic's figures times `toWin` and `toProgress`. The other arguments are those of an earlier `weigh`.
 */
export function learn(
  weights: usize,
  gradients: usize,
  lists: usize,
  options: usize,
  out: usize,
  toWin: f32,
  toProgress: f32,
): void {
  const first = out + 16;
  const critic = first + trunk + head;
  const units = critic + head;
  const slopes = units + options * head;
  const readouts = dense + trunk + 2 * head;
  const atFirst = scratch + trunk;
  const atSecond = atFirst + trunk;
  const atOption = atSecond + 2 * head;
  const zero = f32x4.splat(0);
  for (let at = atFirst; at < atSecond + head; at += 16) v128.store(at, zero);

  let list = lists;
  let teaches = false;
  const leak = f32x4.splat(LEAK);
  for (let option: usize = 0; option < options; option++) {
    list = after(list);
    const slope = GRADIENT_SCALE * load<f32>(slopes + 4 * option);
    if (slope === 0) continue;
    teaches = true;
    const own = units + option * head;
    addScaled(gradients + readouts, own, slope, head);
    for (let at: usize = 0; at < head; at += 16) {
      const through = f32x4.mul(f32x4.splat(slope), v128.load(weights + readouts + at));
      const gated = v128.bitselect(through, f32x4.mul(through, leak), f32x4.gt(v128.load(own + at), zero));
      v128.store(atOption + at, gated);
      v128.store(atSecond + at, f32x4.add(gated, v128.load(atSecond + at)));
    }
    addToRows(gradients, atOption, list, head);
  }

  const win = GRADIENT_SCALE * toWin;
  const progress = GRADIENT_SCALE * toProgress;
  addScaled(gradients + readouts + head, critic, win, head);
  if (progress !== 0) addScaled(gradients + readouts + 2 * head, critic, progress, head);
  const biases = gradients + readouts + 3 * head;
  addWhole(biases, f32x4(win, progress, 0, 0), f32x4.splat(rounding));
  for (let at: usize = 0; at < head; at += 16) {
    const forWin = f32x4.mul(f32x4.splat(win), v128.load(weights + readouts + head + at));
    const forProgress = f32x4.mul(f32x4.splat(progress), v128.load(weights + readouts + 2 * head + at));
    v128.store(atSecond + head + at, v128.and(f32x4.add(forWin, forProgress), f32x4.gt(v128.load(critic + at), zero)));
  }

  addScaled(gradients + dense + trunk, atSecond, 1, 2 * head);
  const end = listActive(first);
  for (let at: usize = teaches ? 0 : head; at < 2 * head; at += 128)
    projectBack(weights, gradients, readouts + 4 * head + at, first, end, atSecond + at);
  addScaled(gradients + dense, atFirst, 1, trunk);
  addToRows(gradients, atFirst, lists, trunk);
}

/** Adds up the threads' gradients, which lie `stride` apart, as floats times `factor`, and clears them. */
export function gather(out: usize, gradients: usize, stride: usize, threads: usize, width: usize, factor: f32): void {
  const by = f32x4.splat(factor / GRADIENT_SCALE);
  const last = threads * stride;
  for (let at: usize = 0; at < width; at += 16) {
    let sum = i32x4.splat(0);
    for (let own = gradients + at; own < gradients + last; own += stride) {
      sum = i32x4.add(sum, v128.load(own));
      v128.store(own, i32x4.splat(0));
    }
    v128.store(out + at, f32x4.mul(by, f32x4.convert_i32x4_s(sum)));
  }
}

/**
 * A link is four words: a row's place, a shared part's place, their width, and how much of that part the row holds.
 * Forwards, each row of `rows` gains its share from `parts`. Backwards, each part gains its share of a row's slope.
 */
export function follow(links: usize, count: usize, rows: usize, parts: usize, backwards: bool): void {
  for (let link = links; link < links + 16 * count; link += 16) {
    const row = rows + load<usize>(link);
    const part = parts + load<usize>(link, 4);
    const to = backwards ? part : row;
    const from = backwards ? row : part;
    const share = v128.load_splat<f32>(link, 12);
    for (let at: usize = 0, width = load<usize>(link, 8); at < width; at += 32) {
      v128.store(to + at, f32x4.add(v128.load(to + at), f32x4.mul(share, v128.load(from + at))));
      v128.store(to + at, f32x4.add(v128.load(to + at, 16), f32x4.mul(share, v128.load(from + at, 16))), 16);
    }
  }
}

/**
 * A step of RMSProp, uphill, after which `kept` of the old values remain. The slopes and the running mean of their squares
 * follow the values, `stride` apart. With momentum, players who adapt to each other go round in circles.
 */
export function climb(values: usize, stride: usize, width: usize, rate: f32, kept: f32): void {
  // Without it, a row that is never met would sink into denormal numbers, which are very slow.
  const tiny = f32x4.splat(1e-18);
  for (let at = values; at < values + width; at += 16) {
    const slope = v128.load(at + stride);
    const square = f32x4.add(
      f32x4.mul(v128.load(at + 2 * stride), f32x4.splat(0.995)),
      f32x4.mul(f32x4.add(f32x4.mul(slope, slope), tiny), f32x4.splat(0.005)),
    );
    const step = f32x4.div(f32x4.mul(slope, f32x4.splat(rate)), f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-4)));
    v128.store(at, f32x4.add(f32x4.mul(v128.load(at), f32x4.splat(kept)), step));
    v128.store(at + stride, f32x4.splat(0));
    v128.store(at + 2 * stride, square);
  }
}

/** Moves `to` a share of the way to `from`. */
export function blend(to: usize, from: usize, width: usize, share: f32): void {
  for (let at: usize = 0; at < width; at += 16) {
    const old = v128.load(to + at);
    v128.store(to + at, f32x4.add(old, f32x4.mul(f32x4.splat(share), f32x4.sub(v128.load(from + at), old))));
  }
}

/** `memory.copy` goes a byte or a word at a time in memory that threads share. */
export function copy(to: usize, from: usize, width: usize): void {
  for (let at: usize = 0; at < width; at += 16) v128.store(to + at, v128.load(from + at));
}
