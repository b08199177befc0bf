// A stand-in for the online archive, on loopback, and a copy of the site that uses it.

import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { serve, siteFiles } from "./support.js";

export const INDEX = "tspico-taps.txt.gz";

export function indexOf(rows, version = 1) {
  return gzipSync([`#tspico-taps\t${version}\t2026-11-01\ttapes ${rows.length}\tmax-tap 65536`, ...rows].join("\n"));
}

export function manyRows(count) {
  const row = (number) => {
    const name = (number * 2654435761).toString(36);
    return `TAP/GAMES/${name}.tap\tL\tProgram ${name}\t${1982 + (number % 9)}\tPublisher ${number % 70}\t900\t${number}`;
  };
  return Array.from({ length: count }, (_, number) => row(number));
}

/** Each of `files` is its content, a status to give with an HTML page, or null to stall. Like the real one, it redirects. */
export async function standIn(files) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    response.setHeader("access-control-allow-origin", "*");
    if (!url.startsWith("/storage/")) {
      requests.push(url.replace("/item/", ""));
      return response.writeHead(302, { location: `/storage/${requests.at(-1)}` }).end();
    }
    const { [url.replace("/storage/", "")]: reply = 404 } = files;
    if (typeof reply === "number") response.writeHead(reply).end("<!doctype html><h1>Temporarily offline</h1>");
    else if (reply !== null) response.end(reply);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const address = `http://127.0.0.1:${server.address().port}/item/`;
  const page = `${siteFiles()["index.html"]}`.replace("<title>", `<meta name="ts2068-archive" content="${address}">$&`);
  const site = (await serve({ "index.html": page })).url;
  return { address, site, files, requests, stop: () => server.close().closeAllConnections() };
}
