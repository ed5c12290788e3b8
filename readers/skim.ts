import { parseJsonBytes } from './fields.ts';

/** Enough for every marker that a translator looks for at the start of a text. */
const KEPT_BYTES = 200;
/** In a shorter line, finding the long texts costs more than decoding them. */
const WORTH_SKIMMING_BYTES = 1500;
const LONGEST_ESCAPE = 6;
const BACKSLASH = 0x5c;

/** Fields that hold nearly all of a log's bytes. Within a string a quote is escaped, so only a real key matches. */
const BULKY_FIELD =
  /"(?:content|text|thinking|signature|data|base64|stdout|stderr|originalFile|(?:old|new)(?:_s|S)tring|prompt|message|instructions|image_url|encrypted_content|(?:aggregated_|formatted_)?output)":"/g;

function startOfBackslashes(line: string, at: number): number {
  let start = at;
  while (line.charCodeAt(start - 1) === BACKSLASH) start--;
  return start;
}

/** Negative if the string never ends. */
function closingQuote(line: string, from: number): number {
  let quote = line.indexOf('"', from);
  while (quote > 0 && (quote - startOfBackslashes(line, quote)) % 2 === 1) quote = line.indexOf('"', quote + 1);
  return quote;
}

/** A place at or before `wanted` that is not within an escape. */
function safeCut(line: string, wanted: number): number {
  for (let at = wanted - LONGEST_ESCAPE; at < wanted; at++) {
    if (line.charCodeAt(at) === BACKSLASH) return startOfBackslashes(line, at);
  }
  return wanted;
}

/** Parses a record with its long texts cut short, so that most bytes are never decoded. Undefined for a broken one. */
export function skimRecord(bytes: Buffer): unknown {
  if (bytes.length < WORTH_SKIMMING_BYTES) return parseJsonBytes(bytes);
  // As Latin-1 each character is one byte, and making the string is a plain copy.
  const line = bytes.toString('latin1');
  let kept = '';
  let keptTo = 0;
  for (BULKY_FIELD.lastIndex = 0; BULKY_FIELD.test(line); ) {
    const start = BULKY_FIELD.lastIndex;
    const end = closingQuote(line, start);
    if (end < 0) return undefined;
    BULKY_FIELD.lastIndex = end + 1;
    if (end - start <= KEPT_BYTES) continue;
    kept += line.slice(keptTo, safeCut(line, start + KEPT_BYTES));
    keptTo = end;
  }
  return parseJsonBytes(keptTo === 0 ? bytes : Buffer.from(kept + line.slice(keptTo), 'latin1'));
}
