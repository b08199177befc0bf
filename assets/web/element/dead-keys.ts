// Undoing what dead keys compose, since in BASIC ^, " and ' are characters of their own.

/** The key for each accent. US-International makes ç from ' and c. */
const ACCENTS: Record<string, string> = {
  "\u0301": "'",
  "\u0302": "^",
  "\u0303": "~",
  "\u0308": '"',
  "\u0327": "'",
  "¨": '"',
  "´": "'",
};
/** The position of US-International's dead key for both quotes. WebKitGTK tells no position while it composes. */
const QUOTE_KEYS = ["Quote", "Unidentified"];
const SUPERSCRIPT = /[²³¹⁰⁴-⁺⁽⁾]/gu;

/** The characters of the keys that were pressed to give `text`, such as `^2` for `²` and `"a` for `ä`. `lastKey` is a position. */
export function uncompose(text: string, lastKey: string): string {
  // On Linux, a dead key that is pressed twice gives its accent once.
  const isDoubled = QUOTE_KEYS.includes(lastKey) && /^[¨´]$/u.test(text);
  return (isDoubled ? text + text : text)
    .normalize("NFD")
    .replace(/(.)(\p{M})/gu, (_, letter: string, accent: string) => (ACCENTS[accent] ?? "") + letter)
    .replace(/[¨´]/gu, (symbol) => ACCENTS[symbol] ?? "")
    .replace(SUPERSCRIPT, (symbol) => `^${symbol.normalize("NFKD")}`)
    .replaceAll("⁻", "^-");
}
