/** Runs a pattern from `index`. A sticky (`y`) pattern matches only there; a global (`g`) one searches on. */
export function matchAt(pattern: RegExp, source: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(source);
}
