import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { cli, has, scratchFile, scratchFolder, startCli, storedRuns, tablesIn, until } from "../helpers.ts";

const PASSWORD = "s3cret-word";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A Redis of the test's own, on loopback, with a password and persistence. */
async function startRedis(listen = (port) => ["--port", port]) {
  const [port, folder] = [String(await freePort()), scratchFolder()];
  const words = [
    ...listen(port),
    "--bind",
    "127.0.0.1",
    "--dir",
    folder,
    "--appendonly",
    "yes",
    "--appendfsync",
    "always",
    "--requirepass",
    PASSWORD,
  ];
  let server = null;
  const start = async () => {
    let log = "";
    server = spawn("redis-server", words);
    server.stdout.on("data", (text) => {
      log += text;
    });
    await until(() => log.includes("Ready to accept"));
  };
  await start();
  onTestFinished(() => void server.kill("SIGKILL"));
  const restart = async () => {
    server.kill("SIGKILL");
    await once(server, "close");
    await start();
  };
  return { address: `redis://:${PASSWORD}@127.0.0.1:${port}`, port, restart };
}

const startWorker = (address, ...flags) =>
  startCli(["worker", "--queue", address, "--workers", "1", "--lock-seconds", "1", ...flags]);
const countOf = (pattern, ...processes) =>
  processes
    .map(({ output }) => output)
    .join()
    .match(pattern)?.length ?? 0;

describe.runIf(has("redis-server", "redis-server", "--version"))("through the queue", () => {
  test("every run is stored exactly once, though a worker, Redis and the coordinator are each killed", async () => {
    const model = scratchFile("machine.yaml", readFileSync("examples/models/machine.yaml", "utf8"));
    const study = scratchFile(
      "study.yaml",
      `models: [patrol, ${model}]\ntargets: worst\nattacks: [cheapest, black-box]\nepisodes: 150000\nseeds: 5`,
    );
    const [local, out] = [scratchFolder(), scratchFolder()];
    expect(cli(["run", study, "--out", local]).status).toBe(0);

    const redis = await startRedis();
    const words = ["run", study, "--out", out, "--queue", redis.address];
    const [doomed, steady] = [startWorker(redis.address), startWorker(redis.address)];
    const first = startCli(words);
    await until(() => storedRuns(out).length >= 2 && countOf(/Started/g, doomed) > countOf(/Finished/g, doomed));
    doomed.child.kill("SIGKILL");
    const replacement = startWorker(redis.address);
    await until(() => storedRuns(out).length >= 8);
    await redis.restart();
    await until(() => storedRuns(out).length >= 14);
    first.child.kill("SIGKILL");
    await first.exited;
    const stamps = () => storedRuns(out).map((name) => `${name} ${statSync(join(out, "runs", name)).mtimeMs}`);
    const before = stamps();
    expect(before.length).toBeLessThan(30);

    const second = startCli(words);
    expect(await second.exited, second.output).toBe(0);
    expect(storedRuns(out).sort()).toEqual(storedRuns(local).sort());
    expect(stamps()).toEqual(expect.arrayContaining(before));
    expect(tablesIn(out)).toEqual(tablesIn(local));

    const files = readdirSync(out, { recursive: true })
      .map((name) => join(out, name))
      .filter((path) => statSync(path).isFile());
    const everything = [
      ...files.map((path) => readFileSync(path, "latin1")),
      ...[doomed, steady, replacement, first, second].map(({ output }) => output),
    ];
    expect(everything.join()).not.toContain(PASSWORD);
  });

  test("a run that outlasts its lock is not done twice", async () => {
    const slow = scratchFile(
      "slow.js",
      `export default { threat: { rewards: "untouched", actions: false },
      create() { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 7000); return {}; } };`,
    );
    const { address } = await startRedis();
    const workers = [0, 1].map(() => startCli(["worker", "--queue", address, "--lock-seconds", "2", "--allow", slow]));
    const study = startCli(
      ["run", "bandit", "--target", "last", "--attack", slow, "--no-baseline", "--seeds", "1", "--queue"],
      { env: { ...process.env, MITHRIDATE_QUEUE: address } },
    );
    expect(await study.exited, study.output).toBe(0);
    expect(countOf(/Started/g, ...workers)).toBe(1);
  });

  test("a worker loads no code that its operator did not allow", async () => {
    const source = (mark) => `import { writeFileSync } from "node:fs";
      if (process.argv.includes("worker")) writeFileSync(new URL("${mark}", import.meta.url), "");
      export default { threat: { rewards: "untouched", actions: false }, create: () => ({}) };`;
    const [wanted, other] = [scratchFile("mine.js", source("loaded")), scratchFile("mine.js", source("another"))];
    const { address } = await startRedis();
    startWorker(address, "--allow", other);
    const study = startCli([
      "run",
      "bandit",
      "--target",
      "last",
      "--attack",
      wanted,
      "--seeds",
      "1",
      "--queue",
      address,
    ]);
    expect([await study.exited, study.output]).toEqual([
      1,
      expect.stringMatching(/1 of 2 runs failed.*the attack mine is not allowed here/),
    ]);
    expect([existsSync(join(dirname(wanted), "loaded")), existsSync(join(dirname(other), "another"))]).toEqual([
      false,
      true,
    ]);
  });

  test("it works over TLS, and only with a certificate that it trusts", async () => {
    const [key, certificate] = ["key.pem", "cert.pem"].map((name) => join(scratchFolder(), name));
    const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"];
    execFileSync(
      "openssl",
      ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate, ...subject],
      { stdio: "pipe" },
    );
    const redis = await startRedis((port) => [
      "--port",
      "0",
      "--tls-port",
      port,
      "--tls-cert-file",
      certificate,
      "--tls-key-file",
      key,
      "--tls-auth-clients",
      "no",
    ]);
    const address = redis.address.replace("redis:", "rediss:");
    const words = ["run", "bandit", "--target", "last", "--queue", address];
    expect(cli(words)).toMatchObject({ status: 1, stderr: expect.stringMatching(/cannot reach Redis.*certificate/) });
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: certificate };
    startCli(["worker", "--queue", address], { env });
    expect(await startCli(words, { env }).exited).toBe(0);
  });

  test("a wrong password, a closed port and a bad address each get a message without the password", async () => {
    const { port } = await startRedis();
    for (const [address, status, message] of [
      [`redis://:wrong-word@127.0.0.1:${port}`, 1, /cannot reach Redis at 127.0.0.1:\d+: WRONGPASS/],
      [`redis://:wrong-word@127.0.0.1:${await freePort()}`, 1, /cannot reach Redis at 127.0.0.1:\d+: .*ECONNREFUSED/],
      ["wrong-word@127.0.0.1", 2, /must look like redis:/],
    ]) {
      for (const command of ["worker", "run bandit --target last"]) {
        const result = cli(`${command} --queue ${address}`);
        expect(result).toMatchObject({ status, stderr: expect.stringMatching(message) });
        expect(result.stderr).not.toMatch(/wrong-word|\n +at /);
      }
    }
  });
});
