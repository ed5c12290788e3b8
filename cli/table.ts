import stringWidth from 'string-width';

const GAP = '  ';
const NARROWEST_COLUMN = 12;
const graphemes = new Intl.Segmenter();

function toWidth(text: string, width: number): string {
  let fitted = text;
  if (stringWidth(text) > width) {
    fitted = '';
    for (const { segment } of graphemes.segment(text)) {
      if (stringWidth(fitted + segment) >= width) break;
      fitted += segment;
    }
    fitted += '…';
  }
  return fitted + ' '.repeat(Math.max(0, width - stringWidth(fitted)));
}

/** Lines up rows of plain text. If they are too wide, the widest columns give way. */
export function tableLines(rows: readonly string[][], maxWidth: number): string[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => stringWidth(row[column] ?? ''))));
  let excess = widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length) - maxWidth;
  for (; excess > 0 && Math.max(...widths) > NARROWEST_COLUMN; excess--) {
    const widest = Math.max(...widths);
    widths[widths.indexOf(widest)] = widest - 1;
  }
  return rows.map((row) =>
    row
      .map((cell, column) => toWidth(cell, widths[column] ?? 0))
      .join(GAP)
      .trimEnd(),
  );
}
