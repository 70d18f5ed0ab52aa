import { type Remote, wrap } from "comlink";
import type { Engine } from "./engine/worker.ts";

const start = (): Remote<Engine> =>
  wrap<Engine>(new Worker(new URL("./engine/worker.ts", import.meta.url), { type: "module" }));

export const player = start();
export const auditor = start();
export const painter = start();
