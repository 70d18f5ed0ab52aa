import { unzipSync } from "fflate";
import { parse } from "npyjs";
import { InputError, messageOf, within } from "../errors.ts";

const LARGEST_UNPACKED_BYTES = 1024 * 2 ** 20;

/** An array in C order, whichever way NumPy stored it. True and false are 1 and 0. */
export interface NumpyArray {
  readonly shape: readonly number[];
  readonly values: Float64Array | readonly string[];
}

export function readNpy(bytes: Uint8Array): NumpyArray {
  const header = new TextDecoder("latin1").decode(bytes.subarray(0, 128));
  if (!header.startsWith("NUMPY", 1)) throw new InputError("it is not a NumPy array");
  if (!/'descr':\s*'[<|][biufU]\d/.test(header)) {
    throw new InputError(
      "it must hold plain little-endian numbers or text, not objects; save it with .astype(float), with rows of equal length",
    );
  }
  let parsed: ReturnType<typeof parse>;
  try {
    parsed = parse(new Uint8Array(bytes).buffer);
  } catch (error) {
    throw new InputError(`it is damaged: ${messageOf(error)}`);
  }
  const { shape, dtype, fortranOrder } = parsed;
  const data = parsed.data as unknown as ArrayLike<number>;
  if (data.length !== sizeOf(shape))
    throw new InputError(`it is damaged: it holds ${data.length} values for the shape (${shape.join(", ")})`);
  if (dtype.startsWith("U")) return { shape, values: Array.from(data, String) };
  const values = data instanceof Float64Array ? data : toDoubles(data, dtype);
  return { shape, values: fortranOrder ? toCOrder(values, shape) : values };
}

export function readNpz(bytes: Uint8Array): Record<string, NumpyArray> {
  let unpacked = 0;
  let files: Record<string, Uint8Array>;
  try {
    // A first pass only adds up the sizes, so that nothing is unpacked from an archive that is too large.
    const measure = ({ originalSize }: { originalSize: number }): false => {
      unpacked += originalSize;
      return false;
    };
    unzipSync(bytes, { filter: measure });
    files = unpacked > LARGEST_UNPACKED_BYTES ? {} : unzipSync(bytes);
  } catch (error) {
    throw new InputError(`it is not a NumPy archive: ${messageOf(error)}`);
  }
  if (unpacked > LARGEST_UNPACKED_BYTES)
    throw new InputError(
      `it unpacks to ${Math.round(unpacked / 2 ** 20)} MB, over the limit of ${LARGEST_UNPACKED_BYTES / 2 ** 20} MB`,
    );
  return Object.fromEntries(
    Object.entries(files).map(([name, file]) => [name.replace(/\.npy$/, ""), within(name, () => readNpy(file))]),
  );
}

const sizeOf = (shape: readonly number[]): number => shape.reduce((size, length) => size * length, 1);

function toDoubles(data: ArrayLike<number>, dtype: string): Float64Array {
  if (data.length * 8 > LARGEST_UNPACKED_BYTES)
    throw new InputError(`it holds more than ${LARGEST_UNPACKED_BYTES / 8} values`);
  const values = new Float64Array(data.length);
  for (let index = 0; index < values.length; index++) {
    const value = Number(data[index]);
    // A float32 0.1 was typed as 0.1. Its exact value would fall outside a range that ends at 0.1.
    values[index] = dtype === "f4" && value !== 0 ? shortestFloat32(value) : value;
  }
  return values;
}

function shortestFloat32(value: number): number {
  const short = Number(value.toPrecision(6));
  return Math.fround(short) === value ? short : value;
}

function toCOrder(values: Float64Array, shape: readonly number[]): Float64Array {
  const strides = shape.map((_, axis) => sizeOf(shape.slice(0, axis)));
  return values.map((_, index) => {
    let from = 0;
    for (let axis = shape.length - 1, rest = index; axis >= 0; rest = Math.floor(rest / shape[axis--]))
      from += (rest % shape[axis]) * strides[axis];
    return values[from];
  });
}

/** As nested lists, as JSON would hold it. With `views`, the innermost are views of the numbers rather than copies. */
export function toNested({ shape, values }: NumpyArray, views = false): unknown {
  const nest = (axis: number, first: number): unknown => {
    if (axis === shape.length) return values[first];
    if (views && axis === shape.length - 1 && values instanceof Float64Array)
      return values.subarray(first, first + shape[axis]);
    const stride = sizeOf(shape.slice(axis + 1));
    return Array.from({ length: shape[axis] }, (_, index) => nest(axis + 1, first + index * stride));
  };
  return nest(0, 0);
}
