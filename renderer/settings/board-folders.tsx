import type { JSX } from 'preact';
import { boardSettingsWords } from '../../assets/translations/board-settings.ts';
import { windowBridge } from '../bridge.ts';
import { Section } from '../parts/panel.tsx';
import { hostSettings, save, wordsFrom } from '../state/settings.ts';
import { FolderList } from './folder-list.tsx';

const labels = wordsFrom(boardSettingsWords);

export function BoardFolders(): JSX.Element {
  const { title, none, hint, choose } = labels.value;
  const folders = hostSettings.value?.boardFolders ?? [];
  const add = async (): Promise<void> => {
    const folder = await windowBridge?.chooseFolder();
    if (folder) await save({ boardFolders: [...new Set([...folders, folder])] });
  };
  const remove = (folder: string): Promise<void> => save({ boardFolders: folders.filter((each) => each !== folder) });
  return (
    <Section title={title}>
      <FolderList folders={folders} none={none} onRemove={remove} />
      <small>{hint}</small>
      <div class="buttons">
        <button type="button" class="button" onClick={add}>
          {choose}
        </button>
      </div>
    </Section>
  );
}
