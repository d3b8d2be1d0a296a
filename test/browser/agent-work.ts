// A repository, and a scripted agent that plans, calls tools and answers in it.
import { repositoryBox } from '../worktrees/support.ts';

const LOGIN = `export function afterSignIn(request) {
  const user = currentUser(request);
  if (!user) return redirect('/sign-in');
  return redirect('/');
}
`;

const EDITS = String.raw`
if grep -q safePath login.js; then
  echo '// Only paths on this site are followed.' >>login.js
else
  before=$(head -3 login.js)
  printf '%s\n' "$before" '  const wanted = request.query.next;' '  return redirect(safePath(wanted));' '}' >login.js
  echo '<img src="x" onerror="alert(1)"> [me](javascript:alert(2))' >notes.html
fi
echo '# Notes for you' >"$ARTIFACTS_DIR/notes.txt"`;

const call = (toolCallId: string, title: string, text: string, status = 'completed') => [
  { sessionUpdate: 'tool_call', toolCallId, title, kind: 'read', rawInput: { path: 'login.js' } },
  {
    sessionUpdate: 'tool_call_update',
    toolCallId,
    status,
    content: [{ type: 'content', content: { type: 'text', text } }],
  },
];

const PLAN =
  'Sign-in forgets the page that was asked for.\n\n1. Carry the path through.\n2. Accept only our own paths.';

export function agentAtWork() {
  const box = repositoryBox({ 'login.js': LOGIN, 'package.json': '{ "scripts": { "test": "true" } }' });
  box.script([
    {
      match: '^Plan',
      updates: [...call('a', 'Read login.js', LOGIN), ...call('b', 'Read auth.js', 'No such file', 'failed')],
      text: PLAN,
      response: { usage: { totalTokens: 1234 } },
    },
    { match: '^Sum up', text: 'It is mended.\n\n### Follow-ups\n\n- Cover signing out' },
    { text: 'Done.' },
  ]);
  const decisions = [{ id: 'approve' }, { id: 'reject', label: 'Request changes' }];
  const round = [
    { id: 'edit', bash: EDITS },
    { id: 'check', depends_on: ['edit'], bash: 'echo "3 tests passed"' },
    { id: 'accept', depends_on: ['check'], approval: { message: 'Accept these changes?', decisions } },
    {
      id: 'revise',
      depends_on: ['accept'],
      when: "$accept.output.decision == 'reject'",
      prompt: 'Mend: $accept.output.text',
    },
  ];
  box.save([
    { id: 'plan', prompt: 'Plan $ARGUMENTS' },
    {
      id: 'review',
      depends_on: ['plan'],
      approval: { message: 'Carry out this plan?', on_reject: { prompt: 'Revise: $REJECTION_REASON' } },
    },
    {
      id: 'deliver',
      depends_on: ['review'],
      loop_group: { max_iterations: 5, until_bash: 'test $accept.output.decision = approve', nodes: round },
    },
    { id: 'summary', depends_on: ['deliver'], prompt: 'Sum up' },
  ]);
  return box;
}
