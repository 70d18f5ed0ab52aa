import { serveLab } from "../node/lab.ts";

export default async function labCommand({ port, open }: { port?: number; open: boolean }): Promise<void> {
  const { url } = await serveLab({ port });
  console.log(`The lab is at ${url}\nPress Ctrl-C to stop.`);
  // The address is printed already, so it is no fault if there is no browser to open.
  if (open && process.stdout.isTTY) await (await import("open")).default(url).catch(() => {});
}
