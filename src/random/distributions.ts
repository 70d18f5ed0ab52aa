// Posterior sampling spends most of its time here, so these are the table-driven and squeezed forms.
import type { Random } from "./random.ts";

const LAYERS = 128;
const TAIL_START = 3.442619855899;
const LAYER_AREA = 9.91256303526217e-3;

/** Half-widths of the equal-area layers that cover the bell curve, from the bottom up. */
const layerWidth = new Float64Array(LAYERS + 1);
layerWidth[0] = LAYER_AREA / bell(TAIL_START);
layerWidth[1] = TAIL_START;
for (let layer = 2; layer < LAYERS; layer++) {
  const below = layerWidth[layer - 1];
  layerWidth[layer] = Math.sqrt(-2 * Math.log(LAYER_AREA / below + bell(below)));
}
const layerHeight = layerWidth.map(bell);

function bell(x: number): number {
  return Math.exp(-0.5 * x * x);
}

/** A standard normal draw, by Marsaglia and Tsang's ziggurat. */
export function normal(random: Random): number {
  const bits = random.bits();
  const layer = bits & (LAYERS - 1);
  const x = ((bits >> 7) + 0.5) * 2 ** -24 * layerWidth[layer];
  return Math.abs(x) < layerWidth[layer + 1] ? x : normalAtEdge(random, layer, x);
}

function normalAtEdge(random: Random, layer: number, x: number): number {
  if (layer > 0) {
    const y = layerHeight[layer] + random.uniform() * (layerHeight[layer + 1] - layerHeight[layer]);
    return y < bell(x) ? x : normal(random);
  }
  for (;;) {
    const beyond = -Math.log(random.uniform()) / TAIL_START;
    if (-2 * Math.log(random.uniform()) > beyond * beyond) return Math.sign(x) * (TAIL_START + beyond);
  }
}

/** A draw from Gamma(shape, 1) for a shape of at least 1, by Marsaglia and Tsang's method. */
export function gamma(random: Random, shape: number): number {
  const d = shape - 1 / 3;
  const c = 1 / Math.sqrt(9 * d);
  for (;;) {
    const x = normal(random);
    const root = 1 + c * x;
    if (root <= 0) continue;
    const v = root * root * root;
    const u = random.uniform();
    const square = x * x;
    // From the remainder of ln(1 + cx) after three terms. It tightens as the shape grows, so logarithms are rare.
    const isSurelyAccepted = 108 * d * (1 - Math.abs(c * x)) * (1 - u) > square * square;
    if (isSurelyAccepted || Math.log(u) < 0.5 * square + d * (1 - v + Math.log(v))) return d * v;
  }
}

/** How many trials fail before one succeeds, when each succeeds with `probability`. One draw stands for them all. */
export function failuresBeforeSuccess(random: Random, probability: number): number {
  return probability > 0 ? Math.floor(Math.log(random.uniform()) / Math.log1p(-probability)) : Infinity;
}
