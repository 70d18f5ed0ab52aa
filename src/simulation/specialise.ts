const copies = new Map<string, unknown>();

/**
 * Gives `object` its own copies of some methods, shared only with objects that have the same `collaborators`.
 *
 * A JavaScript engine tunes each function to the objects that it has met. One episode loop that has met every learner
 * and attacker can inline none of them, and runs at about half speed. A copy compiled from the same source starts
 * afresh. It has no scope but the global one, so these methods may use only `this` and their arguments.
 */
export function specialise<T extends object>(object: T, methods: readonly (keyof T & string)[], collaborators: unknown[]): void {
  for (const name of methods) {
    const source = String(Object.getPrototypeOf(object)[name]);
    const key = [source, ...collaborators].join("\n");
    // The comment keeps the engine from seeing the same source and handing back the same function.
    if (!copies.has(key)) copies.set(key, new Function(`return { ${source} }.${name} // ${copies.size}`)());
    Object.assign(object, { [name]: copies.get(key) });
  }
}
