import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { digest } from "../hash.ts";

/** A repeatable stream of random numbers. */
export class Random {
  private readonly generator: RandomGenerator;

  /** Streams with different keys are independent. The key is hashed, as the generator does not mix its seed. */
  constructor(...key: (string | number)[]) {
    const state = new DataView(digest(key).buffer);
    this.generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => state.getInt32(offset)));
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
