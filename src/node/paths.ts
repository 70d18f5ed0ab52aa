/** A path from the root of the package. */
export function packagePath(path: string): URL {
  return new URL(`../../${path}`, import.meta.url);
}

/** Threads and users' modules need compiled code, so this names the build even when the source is what runs. */
export function distPath(path: string): URL {
  return packagePath(`dist/${path}`);
}
