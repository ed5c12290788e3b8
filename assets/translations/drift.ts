import { inBothLanguages } from './translate.ts';

export const driftWords = inBothLanguages(
  ({ list, plural }) => ({
    title: (versions: string[]) => `${list(versions)} ${plural(versions.length, 'is', 'are')} not fully understood`,
    mayBeWrong: 'The office may be wrong.',
    brief: 'Logs not fully understood',
    open: 'See why',
  }),
  ({ list }) => ({
    title: (versions) => `${list(versions)}의 로그를 다 이해하지 못합니다`,
    mayBeWrong: '사무실이 실제와 다를 수 있습니다.',
    brief: '로그를 다 이해하지 못함',
    open: '이유 보기',
  }),
);
