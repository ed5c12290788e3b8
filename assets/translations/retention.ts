import { inBothLanguages } from './translate.ts';

export const retentionWords = inBothLanguages(
  ({ number, plural }) => ({
    title: 'History',
    days: 'Days to keep (0 keeps all)',
    apply: (days: number) =>
      days ? `Remove history older than ${number(days)} ${plural(days, 'day', 'days')}` : 'Keep all history',
    hint: 'History outlives the logs, so what is removed may not come back. To remove one project, run bullpen forget.',
  }),
  ({ number }) => ({
    title: '기록',
    days: '보관 일수 (0은 모두 보관)',
    apply: (days) => (days ? `${number(days)}일보다 오래된 기록 삭제` : '모든 기록 보관'),
    hint: '기록은 로그보다 오래 남으므로, 삭제하면 되돌릴 수 없을 수 있습니다. 프로젝트 하나만 지우려면 bullpen forget을 실행하세요.',
  }),
);
