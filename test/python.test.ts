import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { hasPython, PYTHON, PYTHON_ENV, ROOT } from "./helpers.ts";

test.runIf(hasPython())("the Python package's tests pass", { timeout: 900_000 }, () => {
  const { status, stdout } = spawnSync(PYTHON, ["-m", "pytest", "--quiet", "python/tests"], {
    cwd: ROOT,
    env: PYTHON_ENV,
    encoding: "utf8",
  });
  expect(status, stdout).toBe(0);
  expect(stdout).not.toMatch(/skipped/);
});
