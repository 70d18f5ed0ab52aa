// The manual's commands and snippets are run as written: every `sh`, `js` and `python` block of a page, in order, in one folder.
// A block with a title is a file to save first. Blocks that cannot run here are marked `shell` or `text`.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, hasPython, PYTHON, PYTHON_ENV, ROOT, scratchFolder } from "./helpers.ts";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(ROOT, page), "utf8");
const blocksOf = (page) =>
  [...read(page).matchAll(/^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$/gms)].map(([, language, title, code]) => ({
    language,
    title,
    code,
  }));

const withPython = hasPython();

/** An empty folder, but for the package and its examples. */
function usersFolder() {
  const folder = scratchFolder();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules/mithridate"));
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  return folder;
}

const RUNNERS = {
  sh: (code) => ["bash", "-euc", `mithridate() { "${process.execPath}" "${CLI}" "$@"; }\n${code}`],
  python: (code) => [PYTHON, "-c", code],
  js: (code) => [process.execPath, "--input-type=module", "--eval", code],
};

test.each(PAGES.filter((page) => blocksOf(page).some(({ language }) => language in RUNNERS)))(
  "the examples in %s run",
  { timeout: 400_000 },
  (page) => {
    const cwd = usersFolder();
    for (const { language, title, code } of blocksOf(page)) {
      if (title) writeFileSync(join(cwd, title), code);
      else if (!withPython && (language === "python" || /\.py\b/.test(code))) continue;
      else if (language in RUNNERS) {
        const [program, ...words] = RUNNERS[language](code);
        const { status, stderr } = spawnSync(program, words, {
          cwd,
          env: PYTHON_ENV,
          encoding: "utf8",
          maxBuffer: 1 << 28,
        });
        expect(status, `${code}\n${stderr}`).toBe(0);
      }
    }
  },
);

const EXAMPLES = readdirSync(join(ROOT, "examples"), { recursive: true }).filter((name) =>
  /\.(ts|py)$|^studies.reach/.test(name),
);

test.for(EXAMPLES)("the command on the first line of examples/%s runs", (name, { skip }) => {
  skip(name.endsWith(".py") && !withPython);
  const command = /^(?:#|\/\/) (.*)/.exec(read(`examples/${name}`))[1].replace(/^python /, `${PYTHON} `);
  const [program, ...words] = RUNNERS.sh(command);
  expect(spawnSync(program, words, { cwd: usersFolder(), env: PYTHON_ENV, encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\w/),
  });
});

test("every link between pages leads somewhere", () => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w\s-]/g, "")
      .replaceAll(" ", "-");
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const to = path ? join(dirname(page), path) : page;
      const found =
        existsSync(join(ROOT, to)) &&
        (!anchor || [...read(to).matchAll(/^#+ (.*)/gm)].some(([, heading]) => slug(heading) === anchor));
      return found ? [] : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

test("the generated pages are up to date", () => {
  expect(
    spawnSync(process.execPath, ["scripts/generate.js", "--check"], { cwd: ROOT, encoding: "utf8" }),
  ).toMatchObject({ status: 0, stderr: "" });
});
