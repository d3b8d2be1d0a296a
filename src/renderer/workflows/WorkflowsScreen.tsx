import { useQuery } from '../api/queries.ts';
import type { RouteProps } from '../ui/location.ts';
import { Unanswered } from '../ui/Notice.tsx';
import { Rows } from '../ui/rows/Rows.tsx';
import { Screen } from '../ui/Screen.tsx';

export function WorkflowsScreen({ link }: RouteProps) {
  const answer = useQuery('list_workflows', {});
  return (
    <Screen title="Workflows">
      <Rows
        label="Workflows"
        link={link}
        sections={[{ key: 'all', items: answer.data?.workflows ?? [] }]}
        keyOf={({ name }) => name}
        inspect={({ name, description }) => (
          <>
            <h2>{name}</h2>
            <p>{description}</p>
          </>
        )}
        below={!answer.data && <Unanswered {...answer} />}
      >
        {({ name, description }) => (
          <div className="row">
            {name}
            <span className="meta clipped row-aside">{description}</span>
          </div>
        )}
      </Rows>
    </Screen>
  );
}
