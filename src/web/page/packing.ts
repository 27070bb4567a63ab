// gzip and base64, for the emulator's own code and for links.

export async function gzip(text: string): Promise<Uint8Array> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

export function unzipping(bytes: Uint8Array<ArrayBuffer>) {
  const packed = new ReadableStream<BufferSource>({
    start: (controller) => {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  return packed.pipeThrough(new DecompressionStream("gzip"));
}

/** Throws a RangeError as soon as there is more than `limit`, since little can unpack to much. */
export async function gunzip(bytes: Uint8Array<ArrayBuffer>, limit: number): Promise<Blob> {
  const reader = unzipping(bytes).getReader();
  const chunks = [];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    if (size > limit) {
      throw new RangeError(`it unpacks to over ${limit} bytes`);
    }
    chunks.push(chunk.value);
  }
  return new Blob(chunks);
}

/** With the two signs that are safe in a link, and no padding. */
export function toBase64(bytes: Uint8Array): string {
  const standard = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return standard.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = characters.charCodeAt(index);
  }
  return bytes;
}
