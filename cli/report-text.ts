import stringWidth from 'string-width';
import type { Cell, Column, Report } from '../api/report.ts';
import { createFormats } from '../assets/translations/formats.ts';
import { historyWords } from '../assets/translations/history.ts';
import { plainText } from '../readers/fields.ts';
import { tableLines } from './table.ts';

const { units, unknown, none } = historyWords.en(createFormats('en'));

/** `atDeskMs` is "AT DESK". */
function titleOf({ key }: Column): string {
  return key
    .replace(/(Ms|Usd)$/, '')
    .replace(/[A-Z]/g, ' $&')
    .toUpperCase();
}

function textOf({ unit, mayBeUnknown }: Column, cell: Cell | undefined): string {
  if (unit === 'text') return plainText(String(cell ?? none));
  if (typeof cell === 'number') return units[unit](cell);
  return mayBeUnknown ? unknown : '';
}

function widest(texts: readonly string[]): number {
  return texts.reduce((width, text) => Math.max(width, stringWidth(text)), 0);
}

/** Names give way in a narrow terminal. Figures never do. */
export function reportText({ columns, rows, total }: Report, maxWidth: number): string {
  const totals = total && rows.length > 1 ? [total] : [];
  const names = columns.filter(({ unit }) => unit === 'text');
  const figures = columns
    .filter(({ unit }) => unit !== 'text')
    .map((column) => {
      const texts = [titleOf(column), ...[...rows, ...totals].map((row) => textOf(column, row[column.key]))];
      const width = widest(texts);
      return texts.map((text) => `  ${text.padStart(width)}`);
    });
  const starts = tableLines(
    [
      names.map(titleOf),
      ...rows.map((row) => names.map((column) => textOf(column, row[column.key]))),
      ...totals.map(() => ['Total']),
    ],
    maxWidth - figures.map(([title]) => title).join('').length,
  );
  const width = widest(starts);
  return starts
    .map((start, line) => start + ' '.repeat(width - stringWidth(start)) + figures.map((texts) => texts[line]).join(''))
    .map((line) => line.trimEnd())
    .join('\n');
}
