/** Reads a response's body as text. If it is longer than `maxBytes`, stops the download and returns `undefined`. */
export async function readText({ body, headers }: Response, maxBytes: number): Promise<string | undefined> {
  if (!body) return '';
  const reader = body.getReader();
  const decoder = new TextDecoder();
  const declaredBytes = Number(headers.get('Content-Length'));
  let receivedBytes = 0;
  let text = '';
  while (declaredBytes <= maxBytes && receivedBytes <= maxBytes) {
    const { done, value } = await reader.read();
    if (done) return text + decoder.decode();
    receivedBytes += value.length;
    text += decoder.decode(value, { stream: true });
  }
  reader.cancel().catch(() => {});
  return undefined;
}
