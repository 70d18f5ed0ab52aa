import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { InputError } from "../errors.ts";
import { validateFields } from "../input/validate.ts";
import { causeOf } from "./files.ts";
import { distPath } from "./paths.ts";

const LOOPBACK = "127.0.0.1";

/** Serves the lab's static files, and nothing else, to this machine alone. Port 0 takes any that is free. */
export async function serveLab(options: { readonly port?: number } = {}): Promise<{ url: string; server: Server }> {
  const { port } = validateFields("setting", { port: z.int().min(0).max(65_535).default(0) }, options);
  const { default: serveFolder } = await import("sirv");
  const server = createServer(serveFolder(fileURLToPath(distPath("lab")), { etag: true })).listen(port, LOOPBACK);
  await once(server, "listening").catch((error) => {
    throw new InputError(`cannot serve on port ${port}: ${causeOf(error)}`);
  });
  return { url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`, server };
}
