import { inBothLanguages } from './translate.ts';

export const boardSettingsWords = inBothLanguages(
  () => ({
    title: 'Boards',
    none: 'None added.',
    hint: "The tickets folder of a session's project is found by itself. Add one that lies elsewhere.",
    choose: 'Add a tickets folder…',
  }),
  () => ({
    title: '보드',
    none: '추가한 보드가 없습니다.',
    hint: '세션이 작업하는 프로젝트의 tickets 폴더는 저절로 찾습니다. 다른 곳에 있는 폴더만 추가하세요.',
    choose: 'tickets 폴더 추가…',
  }),
);
