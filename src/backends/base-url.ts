/** Removes spaces and trailing slashes, so that a path can be appended. */
export const normalizeBaseUrl = (baseUrl: string) => baseUrl.trim().replace(/\/+$/, '');
