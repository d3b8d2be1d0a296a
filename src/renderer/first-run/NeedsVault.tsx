import type { ReactNode } from 'react';
import { useQuery } from '../api/queries.ts';
import { Unanswered } from '../ui/Notice.tsx';
import { Column, Screen } from '../ui/Screen.tsx';
import { FirstRun } from './FirstRun.tsx';

export function NeedsVault({ children }: { children: ReactNode }) {
  const answer = useQuery('vault_status', {});
  if (answer.data?.ready) return children;
  return (
    <Screen title="Tarmac">
      <Column link="first-run">
        {answer.data?.problem ? <FirstRun problem={answer.data.problem} /> : <Unanswered {...answer} />}
      </Column>
    </Screen>
  );
}
