import type { JSX } from 'preact';
import { windowBridge } from '../bridge.ts';
import { masked, words } from '../state/settings.ts';

interface FolderListProps {
  folders: readonly string[];
  none: string;
  onRemove(folder: string): void;
}

export function FolderList({ folders, none, onRemove }: FolderListProps): JSX.Element {
  const labels = words.value.settings;
  const rows = folders.map((folder, index) => {
    const name = masked.value ? labels.maskedFolder(index + 1) : folder;
    return (
      <li key={folder} class="line padded">
        <code class="fill">{name}</code>
        {windowBridge && (
          <button type="button" class="link" aria-label={`${labels.remove}: ${name}`} onClick={() => onRemove(folder)}>
            {labels.remove}
          </button>
        )}
      </li>
    );
  });
  return rows.length > 0 ? <ul class="box rows">{rows}</ul> : <p class="box padded">{none}</p>;
}
