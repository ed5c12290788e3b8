import { shareWords } from '../../assets/translations/share.ts';
import { wordsFrom } from '../state/settings.ts';

export const labels = wordsFrom(shareWords);
