import type { DoctorAnswers } from '../../api/doctor.ts';
import type { CallContext } from '../source.ts';

export function doctorCalls({ feeds }: CallContext): DoctorAnswers {
  return {
    async checkup({ lens }) {
      const { checkUp } = await import('../checkup.ts');
      const office = feeds.running(lens.demo)?.office;
      if (!office) throw new Error('This office is not being read.');
      return checkUp(office);
    },
  };
}
