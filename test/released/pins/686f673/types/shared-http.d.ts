type HeadersOption = HeadersInit | ((request: { refresh: boolean }) => HeadersInit | Promise<HeadersInit>);
export type { HeadersOption };
