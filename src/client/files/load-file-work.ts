import { load } from '../load.ts';
import type { FileWork, FileWorkNeeds } from './file-work.ts';

/** If the script fails to load, it logs that and rejects, and the next call tries again. */
export type LoadFileWork = () => Promise<FileWork>;

export function createFileWorkLoader(needs: FileWorkNeeds): LoadFileWork {
  let loading: Promise<FileWork> | undefined;

  async function importFileWork() {
    try {
      const { createFileWork } = await load(import('./file-work.ts'));
      return createFileWork(needs);
    } catch (error) {
      loading = undefined;
      needs.log.failure('readFile', error);
      throw error;
    }
  }

  return () => {
    loading ??= importFileWork();
    return loading;
  };
}
