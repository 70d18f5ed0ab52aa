import { useEffect, useRef, useState } from "preact/hooks";

/**
 * Runs `work` whenever `inputs` change, and returns what it last showed. Only one runs at a time, and those that were
 * overtaken while they waited are dropped, so a slow worker never builds up a queue.
 */
export function useLatest<T>(
  work: (show: (value: T) => void, isStale: () => boolean) => Promise<void>,
  inputs: readonly unknown[],
): T | undefined {
  const [value, setValue] = useState<T>();
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let isStale = false;
    queue.current = queue.current.then(() => (isStale ? undefined : work(setValue, () => isStale))).catch(reportError);
    return () => {
      isStale = true;
    };
  }, inputs);
  return value;
}
