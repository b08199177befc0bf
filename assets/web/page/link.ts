// Links to a program. docs/web.md gives their form, which must keep working.

import { LAUNCH_ATTRIBUTES } from "../common/launch.ts";
import type { Launch } from "../ts2068.d.ts";
import { fromBase64, toBase64 } from "./bytes.ts";

/** A link's gzip could otherwise unpack to gigabytes. */
const LARGEST_FILE = 16 << 20;

type Target =
  | { kind: "file"; file: File }
  | { kind: "listing"; text: string }
  | { kind: "url"; url: URL }
  | { kind: "start"; program: string };

export type Link = Target & Omit<Launch, "file">;

async function pack(file: Blob): Promise<string> {
  const gzip = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return (await toBase64(gzip)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(text: string): Promise<Blob> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > LARGEST_FILE) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const gzip = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    return await new Response(gzip.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit)).blob();
  } catch {
    throw new Error("This link is damaged. It may have been cut short when it was copied.");
  }
}

function linkWith(fields: Record<string, string>): string {
  return new URL(`#${new URLSearchParams(fields)}`, location.origin + location.pathname).href;
}

/** A listing opens in the other person's editor too. */
export async function linkTo({ file, cartridge, attributes }: Launch, isListing: boolean): Promise<string> {
  const target = isListing ? { listing: await pack(file) } : { name: file.name, file: await pack(file) };
  return linkWith({ ...attributes, ...(cartridge && { cartridge: await pack(cartridge) }), ...target });
}

function webAddress(text: string): URL {
  const url = URL.canParse(text, location.href) ? new URL(text, location.href) : undefined;
  if (text && (url?.protocol === "https:" || url?.protocol === "http:")) return url;
  throw new Error(`This link is damaged. It names "${text.slice(0, 200)}", which is not a web address.`);
}

/** What the page's own address asks for, in its fragment or its query. */
export async function readLink(): Promise<Link | undefined> {
  const fields = new URLSearchParams(location.hash.slice(1) || location.search);
  const [target, cartridge] = [await readTarget(fields), fields.get("cartridge")];
  if (!target) return undefined;
  return {
    ...target,
    attributes: Object.fromEntries([...fields].filter(([name]) => LAUNCH_ATTRIBUTES.includes(name))),
    cartridge: cartridge === null ? undefined : new File([await unpack(cartridge)], "cartridge"),
  };
}

async function readTarget(fields: URLSearchParams): Promise<Target | undefined> {
  const [file, listing, url, program] = ["file", "listing", "url", "start"].map((name) => fields.get(name));
  if (file != null) return { kind: "file", file: new File([await unpack(file)], fields.get("name") || "program") };
  if (listing != null) return { kind: "listing", text: await (await unpack(listing)).text() };
  if (url != null) return { kind: "url", url: webAddress(url) };
  if (program != null) return { kind: "start", program };
  if (location.hash.length > 1) throw new Error("This link is damaged. It names no program.");
  return undefined;
}
