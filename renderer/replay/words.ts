import { computed } from '@preact/signals';
import { replayWords } from '../../assets/translations/replay.ts';
import { words, wordsFrom } from '../state/settings.ts';

export const labels = wordsFrom(replayWords);

export const dayOf = computed(
  () => new Intl.DateTimeFormat(words.value.language, { weekday: 'short', month: 'short', day: 'numeric' }).format,
);
