/**
 * Wraps work on one object, so that many runs share its result for as long as that object lives.
 * Any further arguments are settings, and are told apart by their JSON.
 */
export function once<Key extends object, Settings extends unknown[], Result>(
  compute: (key: Key, ...settings: Settings) => Result,
): (key: Key, ...settings: Settings) => Result {
  const byKey = new WeakMap<Key, Map<string, Result>>();
  return (key, ...settings) => {
    const results = byKey.get(key) ?? new Map<string, Result>();
    const id = JSON.stringify(settings);
    if (!results.has(id)) byKey.set(key, results.set(id, compute(key, ...settings)));
    return results.get(id) as Result;
  };
}
