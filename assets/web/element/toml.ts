// The TOML of the settings, for src/web/toml.rs.

import { parse, stringify } from "smol-toml";

type Table = Record<string, unknown>;

export function parseToml(text: string): Table {
  return parse(text);
}

/** `text`, with the changes from `before` to `after`. Another tab's changes, and a later release's settings, stay. */
export function editToml(text: string, before: Table, after: Table): string {
  const table: Table = parse(text);
  for (const key of Object.keys({ ...before, ...after })) {
    if (JSON.stringify(before[key]) !== JSON.stringify(after[key])) table[key] = after[key];
  }
  return stringify(table);
}
