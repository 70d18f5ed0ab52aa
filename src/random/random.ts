import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { digest } from "../hash.ts";

type Key = (string | number)[];

/** The key is hashed, as the generator does not mix its seed. */
function generatorFor(key: Key): RandomGenerator {
  const state = new DataView(digest(key).buffer);
  return xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => state.getInt32(offset)));
}

/** A repeatable stream of random numbers. */
export class Random {
  private generator: RandomGenerator;

  /** Streams with different keys are independent. */
  constructor(...key: Key) {
    this.generator = generatorFor(key);
  }

  /** Becomes the stream with that key. */
  reseed(...key: Key): void {
    this.generator = generatorFor(key);
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    return this.generator.next();
  }

  /** Uniform between 0 and 1, and never either, in steps of 2⁻³². */
  uniform(): number {
    return (this.generator.next() + (2 ** 31 + 0.5)) * 2 ** -32;
  }

  /** A whole number from 0 to `count` − 1. */
  below(count: number): number {
    return (this.uniform() * count) | 0;
  }
}
