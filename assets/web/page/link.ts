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
  // `URL.canParse` needs Safari 17.
  const url = Object.assign(document.createElement("a"), { href: text });
  if (text && ["https:", "http:"].includes(url.protocol)) return new URL(url.href);
  throw new Error(`This link is damaged. It names "${text.slice(0, 200)}", which is not a web address.`);
}

/** Whether `part`, which comes after an `&`, is a field of the link and no part of the address before it. */
function endsAddress(part: string, address: string): boolean {
  const [name = "", value] = part.split("=");
  return [...LAUNCH_ATTRIBUTES, "cartridge"].includes(name) || (value !== undefined && !address.includes("?"));
}

/** People paste an address after `url=` as it is, so its `+` and `&` are escaped here. */
function escapeAddress(fields: string): string {
  const parts: string[] = [];
  for (const part of fields.split("&")) {
    const last = parts.at(-1) ?? "";
    if (last.startsWith("url=") && !endsAddress(part, last)) parts.push(`${parts.pop()}%26${part}`);
    else parts.push(part);
  }
  // An address whose slashes are escaped has been through a form's encoding, in which + is a space.
  const isPasted = (part: string): boolean => part.startsWith("url=") && (part.includes("/") || !/%2F/i.test(part));
  return parts.map((part) => (isPasted(part) ? part.replaceAll("+", "%2B") : part)).join("&");
}

/** What the page's own address asks for, in its fragment or its query. */
export async function readLink(): Promise<Link | undefined> {
  const fields = new URLSearchParams(escapeAddress(location.hash.slice(1) || location.search.slice(1)));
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
