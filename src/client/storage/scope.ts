/** Whose records these are. A client serves one scope for its whole life. */
export const scopeFor = (backendId: string, userId: string | undefined) =>
  JSON.stringify([backendId, userId ?? null]);

export const prefixOf = (scope: string) => `turnwise:${scope}:`;
