// The package as users install it: outside the checkout, with no source and no development tools.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT, scratchFolder } from "./helpers.ts";

const shell = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8", stdio: "pipe" });

/** A copy of the working tree, so that building it leaves the build that other tests use alone. */
function freshRepository() {
  const copy = scratchFolder();
  for (const file of shell(ROOT, "git", "ls-files", "--cached", "--others", "--exclude-standard").trim().split("\n")) {
    if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(copy, file));
  }
  shell(copy, "git", "init");
  shell(copy, "git", "add", ".");
  shell(copy, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "copy");
  return copy;
}

const SOURCES = {
  "a tarball": (repository) => {
    shell(repository, "npm", "ci", "--ignore-scripts", "--prefer-offline");
    return join(repository, shell(repository, "npm", "pack", "--silent").trim().split("\n").at(-1));
  },
  "a git URL": (repository) => `git+${pathToFileURL(repository)}`,
};

// It needs the registry and takes a while, so it runs only in CI.
test.runIf(process.env.CI).each(Object.keys(SOURCES))(
  "installed from %s, the command and the import work on threads",
  { timeout: 600_000 },
  (source) => {
    const project = join(scratchFolder(), "project");
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{"type": "module"}');
    shell(project, "npm", "install", "--prefer-offline", SOURCES[source](freshRepository()));

    const printed = shell(
      project,
      "npx",
      "--no",
      "mithridate",
      ..."run patrol --target poachers --episodes 99 --workers 2 --out out --json".split(" "),
    );
    const script = `import { run } from "mithridate";
    console.log(JSON.stringify((await run({ model: "patrol", target: "poachers", episodes: 99, workers: 2 })).runs));`;
    const imported = JSON.parse(shell(project, process.execPath, "--input-type=module", "--eval", script));
    expect(imported).toHaveLength(10);
    expect(JSON.parse(printed).runs).toEqual(imported);
    for (const file of ["out/report.html", "node_modules/mithridate/python/mithridate/host.py"])
      expect(existsSync(join(project, file))).toBe(true);
  },
);
