import { inBothLanguages } from './translate.ts';

export const navWords = inBothLanguages(
  () => ({
    label: 'Pages',
    office: 'Office',
    replay: 'Replay',
    history: 'History',
    changes: 'Changes',
    board: 'Board',
    share: 'Share',
    doctor: 'Doctor',
  }),
  () => ({
    label: '페이지',
    office: '사무실',
    replay: '다시 보기',
    history: '기록',
    changes: '변경',
    board: '보드',
    share: '공유',
    doctor: '진단',
  }),
);
