const PREVIEW_SIDE = 240;
/** A picture under this size and within the longest side is sent as it is. */
const SMALL_IMAGE_BYTES = 1_000_000;

/** Gives nothing for a file that is not UTF-8 text. */
export async function readText(blob: Blob): Promise<string | undefined> {
  const bytes = await blob.arrayBuffer();
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

export function readDataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error!);
    reader.readAsDataURL(blob);
  });
}

function scale(bitmap: ImageBitmap, side: number): Promise<Blob> {
  const factor = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * factor), Math.ceil(bitmap.height * factor));
  const context = canvas.getContext('2d')!;
  // JPEG would turn what is transparent black.
  context.fillStyle = '#fff';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}

/** Gives the picture to send, and a preview. It throws for one that the browser cannot decode. */
export async function readImage(blob: Blob, maxSide: number): Promise<{ blob: Blob; preview: string }> {
  const bitmap = await createImageBitmap(blob);
  try {
    const small = blob.size <= SMALL_IMAGE_BYTES && Math.max(bitmap.width, bitmap.height) <= maxSide;
    return {
      blob: small ? blob : await scale(bitmap, maxSide),
      preview: await readDataUrl(await scale(bitmap, PREVIEW_SIDE)),
    };
  } finally {
    bitmap.close();
  }
}
