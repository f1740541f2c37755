import { useEffect, useSyncExternalStore } from 'react';

/** A hook that gives a module once it has loaded, and starts loading it when it is first wanted. */
export function onDemand<Module>(load: () => Promise<Module>) {
  let loaded: Module | undefined;
  const listeners = new Set<() => void>();

  function subscribe(listener: () => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  return function useModule(wanted: boolean): Module | undefined {
    useEffect(() => {
      if (!wanted || loaded) return;
      load().then(
        (module) => {
          loaded = module;
          listeners.forEach((listener) => listener());
        },
        // The text is readable without the module.
        () => {},
      );
    }, [wanted]);

    return useSyncExternalStore(
      subscribe,
      () => (wanted ? loaded : undefined),
      () => undefined,
    );
  };
}
