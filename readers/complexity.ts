/** Parsed, a value takes up to thirty times its text, so a line within the length limit could still exhaust memory. */
const MAX_VALUES = 1_000_000;
const MAX_DEPTH = 1000;
/** A shorter text can do no harm, whatever it holds. */
const CHECKED_FROM_LENGTH = 1024 * 1024;

/** Where the string that opens at `start` closes, or the end of the text. */
function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end >= 0; end = json.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (json[end - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return json.length;
}

export function isTooComplex(json: string): boolean {
  if (json.length < CHECKED_FROM_LENGTH) return false;
  let [depth, values] = [0, 0];
  for (let at = 0; at < json.length && depth <= MAX_DEPTH && values <= MAX_VALUES; at++) {
    const character = json[at];
    if (character === '"') at = endOfString(json, at);
    else if (character === ',') values++;
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{') {
      depth++;
      values++;
    }
  }
  return depth > MAX_DEPTH || values > MAX_VALUES;
}
