import { plainText } from '../readers/fields.ts';

const MAX_PEEK_LENGTH = 240;
const sentences = new Intl.Segmenter(undefined, { granularity: 'sentence' });

/** The first sentence of a reply's prose, without its Markdown. A heading is used only if there is nothing else. */
export function firstSentence(reply: string): string | undefined {
  const lines = reply
    .replace(/```.*?(```|$)/gs, '')
    .split('\n')
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
  const line = lines.find((each) => !each.startsWith('#')) ?? lines[0] ?? '';
  const prose = plainText(line.slice(0, MAX_PEEK_LENGTH * 4).replace(/^\s*([#>*-]+|\d+\.)\s|\*\*|`/g, ''));
  const sentence = [...(sentences.segment(prose).containing(0)?.segment.trim() ?? '')];
  return sentence.length > MAX_PEEK_LENGTH
    ? `${sentence.slice(0, MAX_PEEK_LENGTH).join('')}…`
    : sentence.join('') || undefined;
}
