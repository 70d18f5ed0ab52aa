// V8 keeps typed arrays of up to 64 bytes on its heap, where they can move, so compiled code must look them up at each
// use. Over a buffer of their own they stay put. These are for tables that the episode loop reads and that may be short.

export function fixedFloats(length: number): Float64Array {
  return new Float64Array(new ArrayBuffer(length * Float64Array.BYTES_PER_ELEMENT));
}

export function fixedIntegers(length: number): Int32Array {
  return new Int32Array(new ArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));
}
