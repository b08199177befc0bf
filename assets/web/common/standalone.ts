// One HTML file that holds the emulator and a program. Both the page and scripts/web write it.

/** Each of the three files is in base64. */
export interface StandaloneParts {
  name: string;
  program: string;
  script: string;
  wasm: string;
  /** More attributes for the element. */
  launch?: Record<string, string>;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function standalonePage({ name, program, script, wasm, launch = {} }: StandaloneParts): string {
  const attributes = Object.entries(launch).map(([key, value]) => ` ${key}="${escapeHtml(value)}"`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(name)} · TS 2068</title>
<link rel="icon" href="data:,">
<style>body { margin: 0 } ts-2068 { width: 100%; height: 100dvh; border-radius: 0 }</style>
<meta name="ts2068-wasm" content="data:application/wasm;base64,${wasm}">
<script type="module" src="data:text/javascript;base64,${script}"></script>
<body>
<ts-2068 autofocus${attributes.join("")} name="${escapeHtml(name)}" src="data:application/octet-stream;base64,${program}"></ts-2068>
<noscript>This page needs JavaScript.</noscript>
`;
}
