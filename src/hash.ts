import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** SHA-256 of a JSON value, followed by the bytes of any tables. */
export function digest(value: unknown, ...tables: ArrayBufferView[]): Uint8Array {
  const hash = sha256.create().update(utf8ToBytes(JSON.stringify(value)));
  for (const table of tables) hash.update(new Uint8Array(table.buffer, table.byteOffset, table.byteLength));
  return hash.digest();
}

export function hexDigest(value: unknown, ...tables: ArrayBufferView[]): string {
  return bytesToHex(digest(value, ...tables));
}
