CREATE TABLE node_outputs (
    run_id text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    node_id text NOT NULL,
    output text NOT NULL
);
CREATE TABLE workflow_events (
    run_id text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    type text NOT NULL,
    node_id text,
    at text NOT NULL,
    data text NOT NULL
);
CREATE TABLE workflow_format (
    version integer NOT NULL
);
CREATE TABLE workflow_notes (
    run_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE workflow_runs (
    id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL,
    seq integer NOT NULL,
    status_at text NOT NULL,
    hand_off integer NOT NULL,
    unsettled integer NOT NULL,
    folder text,
    host text NOT NULL,
    record text NOT NULL
);
INSERT INTO node_outputs VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 7, 'plan', '"The plan"');
INSERT INTO node_outputs VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 5, 'block__work', '"part"');
INSERT INTO node_outputs VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 10, 'rounds.step', '"round"');
INSERT INTO node_outputs VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 13, 'rounds', '"round"');
INSERT INTO node_outputs VALUES ('01MAQEHS7RXHMP7V0TQ7ZGXM8B', 3, 'work', '"part"');
INSERT INTO node_outputs VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 15, 'child', '"part"');
INSERT INTO node_outputs VALUES ('01MAQEHTEKEY2JZ0V44T2FS0GX', 3, 'first', '"first"');
INSERT INTO node_outputs VALUES ('01MAQEHVJ0H93W1KERPB65EJ08', 4, 'stop', '"Not today"');
INSERT INTO node_outputs VALUES ('01MAQEHXQ26A4N8G52WHTNNGFN', 3, 'draft', '"Grüße\u0000 \"🙂\"\n"');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 1, 'workflow_started', NULL, '2026-12-25T20:33:37.165Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 2, 'setup_started', NULL, '2026-12-25T20:33:37.566Z', '{"command":"true"}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 3, 'folder_ready', NULL, '2026-12-25T20:33:37.653Z', '{"commit":"f4b04e33a80a9d5193996439acd5bea2c735bd71"}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 4, 'node_started', 'plan', '2026-12-25T20:33:37.676Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 5, 'permission_settled', 'plan', '2026-12-25T20:33:38.330Z', '{"allowed":true,"by":"repository","title":"npm test"}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 6, 'usage_reported', 'plan', '2026-12-25T20:33:38.359Z', '{"tokens":30}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 7, 'node_completed', 'plan', '2026-12-25T20:33:38.409Z', '{"output":"","session":{"agent":"scripted","id":"31adf63e-ee27-43a4-9ee3-2753e3f1d3a4"}}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 8, 'node_started', 'edit', '2026-12-25T20:33:38.409Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 9, 'node_completed', 'edit', '2026-12-25T20:33:38.453Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 10, 'node_started', 'gate', '2026-12-25T20:33:38.453Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 11, 'snapshot_taken', NULL, '2026-12-25T20:33:38.598Z', '{"gate":"gate","tree":"a430272882ee38c2906d3ea627b47b12aa437630"}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 12, 'approval_requested', 'gate', '2026-12-25T20:33:38.885Z', '{"kind":"gate","message":"Keep it?","revisable":true}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 13, 'workflow_paused', NULL, '2026-12-25T20:33:38.899Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 14, 'approval_received', 'gate', '2026-12-25T20:33:40.959Z', '{"decision":"reject","text":""}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 15, 'node_continued', 'gate', '2026-12-25T20:33:41.000Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 16, 'permission_settled', 'gate', '2026-12-25T20:33:41.559Z', '{"allowed":true,"by":"repository","title":"npm test"}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 17, 'usage_reported', 'gate', '2026-12-25T20:33:41.597Z', '{"tokens":30}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 18, 'rework_completed', 'gate', '2026-12-25T20:33:41.636Z', '{"output":"The plan"}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 19, 'snapshot_taken', NULL, '2026-12-25T20:33:41.766Z', '{"gate":"gate","tree":"a430272882ee38c2906d3ea627b47b12aa437630"}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 20, 'approval_requested', 'gate', '2026-12-25T20:33:42.259Z', '{"kind":"gate","message":"Keep it?","revisable":true}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 21, 'workflow_paused', NULL, '2026-12-25T20:33:42.272Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 22, 'approval_received', 'gate', '2026-12-25T20:33:43.326Z', '{"decision":"approve","text":""}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 23, 'node_continued', 'gate', '2026-12-25T20:33:43.360Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 24, 'node_completed', 'gate', '2026-12-25T20:33:43.398Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 25, 'workflow_completed', NULL, '2026-12-25T20:33:43.422Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 26, 'settled', NULL, '2026-12-25T20:33:44.342Z', '{"report":"/tmp/tarmac-recording/home/vault/briefs/runs/2026-12-25-fix-the-login-redirect-238wqb.md"}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 27, 'landed', NULL, '2026-12-25T20:33:46.907Z', '{"how":"merged","commit":"5541b4388381432d84362197f90af9e5fe90e0bf"}');
INSERT INTO workflow_events VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 28, 'settled', NULL, '2026-12-25T20:33:47.021Z', '{"report":"/tmp/tarmac-recording/home/vault/briefs/runs/2026-12-25-fix-the-login-redirect-238wqb.md"}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 1, 'workflow_started', NULL, '2026-12-25T20:33:48.075Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 2, 'node_started', 'block__work', '2026-12-25T20:33:48.134Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 3, 'node_started', 'rounds', '2026-12-25T20:33:48.134Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 4, 'loop_iteration_started', 'rounds', '2026-12-25T20:33:48.186Z', '{"iteration":1}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 5, 'node_completed', 'block__work', '2026-12-25T20:33:48.221Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 6, 'node_started', 'child', '2026-12-25T20:33:48.221Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 7, 'node_waiting', 'rounds', '2026-12-25T20:33:48.279Z', '{"on":"body"}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 8, 'node_started', 'rounds.step', '2026-12-25T20:33:48.279Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 9, 'child_started', 'child', '2026-12-25T20:33:48.344Z', '{"index":0,"runId":"01MAQEHS7RXHMP7V0TQ7ZGXM8B","takesTurn":false}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 10, 'node_completed', 'rounds.step', '2026-12-25T20:33:48.365Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 11, 'node_continued', 'rounds', '2026-12-25T20:33:48.365Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 12, 'loop_iteration_completed', 'rounds', '2026-12-25T20:33:48.431Z', '{"iteration":1,"output":"round","met":true}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 13, 'node_completed', 'rounds', '2026-12-25T20:33:48.460Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQEHS7RXHMP7V0TQ7ZGXM8B', 1, 'workflow_started', NULL, '2026-12-25T20:33:48.473Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHS7RXHMP7V0TQ7ZGXM8B', 2, 'node_started', 'work', '2026-12-25T20:33:48.496Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHS7RXHMP7V0TQ7ZGXM8B', 3, 'node_completed', 'work', '2026-12-25T20:33:48.536Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQEHS7RXHMP7V0TQ7ZGXM8B', 4, 'workflow_completed', NULL, '2026-12-25T20:33:48.567Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 14, 'child_ended', 'child', '2026-12-25T20:33:48.617Z', '{"index":0,"status":"completed","usage":{}}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 15, 'node_completed', 'child', '2026-12-25T20:33:48.647Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 16, 'node_skipped', 'never', '2026-12-25T20:33:48.647Z', '{"reason":"its condition is false"}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 17, 'node_started', 'check', '2026-12-25T20:33:48.647Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 18, 'node_failed', 'check', '2026-12-25T20:33:48.688Z', '{"error":"bash ended with exit 1"}');
INSERT INTO workflow_events VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 19, 'workflow_failed', NULL, '2026-12-25T20:33:48.702Z', '{"error":"''check'' failed: bash ended with exit 1"}');
INSERT INTO workflow_events VALUES ('01MAQEHTEKEY2JZ0V44T2FS0GX', 1, 'workflow_started', NULL, '2026-12-25T20:33:49.723Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHTEKEY2JZ0V44T2FS0GX', 2, 'node_started', 'first', '2026-12-25T20:33:49.755Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHTEKEY2JZ0V44T2FS0GX', 3, 'node_completed', 'first', '2026-12-25T20:33:49.799Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQEHTEKEY2JZ0V44T2FS0GX', 4, 'node_started', 'last', '2026-12-25T20:33:49.799Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHTEKEY2JZ0V44T2FS0GX', 5, 'workflow_interrupted', NULL, '2026-12-25T20:33:49.887Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHVJ0H93W1KERPB65EJ08', 1, 'workflow_started', NULL, '2026-12-25T20:33:50.855Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHVJ0H93W1KERPB65EJ08', 2, 'node_started', 'stop', '2026-12-25T20:33:50.888Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHVJ0H93W1KERPB65EJ08', 3, 'cancel_requested', NULL, '2026-12-25T20:33:50.909Z', '{"reason":"Not today"}');
INSERT INTO workflow_events VALUES ('01MAQEHVJ0H93W1KERPB65EJ08', 4, 'node_completed', 'stop', '2026-12-25T20:33:50.909Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQEHVJ0H93W1KERPB65EJ08', 5, 'workflow_cancelled', NULL, '2026-12-25T20:33:50.933Z', '{"error":"Not today"}');
INSERT INTO workflow_events VALUES ('01MAQEHXQ26A4N8G52WHTNNGFN', 1, 'workflow_started', NULL, '2026-12-25T20:33:53.310Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQEHXQ26A4N8G52WHTNNGFN', 2, 'node_started', 'draft', '2026-12-25T20:33:53.338Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHXQ26A4N8G52WHTNNGFN', 3, 'node_completed', 'draft', '2026-12-25T20:33:53.383Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQEHXQ26A4N8G52WHTNNGFN', 4, 'node_started', 'gate', '2026-12-25T20:33:53.383Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQEHXQ26A4N8G52WHTNNGFN', 5, 'approval_requested', 'gate', '2026-12-25T20:33:53.440Z', '{"kind":"gate","message":"Send it?","revisable":false}');
INSERT INTO workflow_events VALUES ('01MAQEHXQ26A4N8G52WHTNNGFN', 6, 'workflow_paused', NULL, '2026-12-25T20:33:53.449Z', '{}');
INSERT INTO workflow_format VALUES (1);
INSERT INTO workflow_format VALUES (2);
INSERT INTO workflow_notes VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 'd144d0f82e915248', '{"artifacts":[],"changes":{"files":[{"path":"login.txt","status":"modified","additions":1,"deletions":1,"patch":"diff --git a/login.txt b/login.txt\nindex 57f89ed..eaaa2f8 100644\n--- a/login.txt\n+++ b/login.txt\n@@ -1 +1 @@\n-broken\n+fixed\n"}],"fileCount":1,"additions":1,"deletions":1},"sinceLastRound":{"files":[],"fileCount":0,"additions":0,"deletions":0}}');
INSERT INTO workflow_notes VALUES ('01MAQEHXQ26A4N8G52WHTNNGFN', 'd144d0f82e915248', '{"artifacts":[]}');
INSERT INTO workflow_runs VALUES ('01MAQEHVJ0H93W1KERPB65EJ08', 'cancelled', 5, '2026-12-25T20:33:50.933Z', 0, 0, NULL, 'laptop', '{"id":"01MAQEHVJ0H93W1KERPB65EJ08","createdAt":"2026-12-25T20:33:50.656Z","origin":{"startedBy":"person"},"workflow":{"name":"cancelled","description":"Recorded","mutates_checkout":false,"nodes":[{"id":"stop","cancel":"Not today"}]},"scope":{"project":"/"},"cwd":"/","project":"-e3b0c44298fc1c14-8a5edab282632443","arguments":[],"inputs":{},"variables":{"ARGUMENTS":"","USER_MESSAGE":"","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands","/.archon/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts","/.archon/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml","/.archon/config.yaml"]},"commandReads":[],"permissions":"edit","queued":false,"machine":{"id":"8e6a1287-10f8-468d-9e8d-0242e8be9be7","host":"laptop"}}');
INSERT INTO workflow_runs VALUES ('01MAQEHDVCAD6DYQ71FJ238WQB', 'completed', 28, '2026-12-25T20:33:43.422Z', 1, 0, '/tmp/tarmac-recording/home/worktrees/site-69bd4d77b7473c6d/fix-the-login-redirect-238wqb', 'laptop', '{"id":"01MAQEHDVCAD6DYQ71FJ238WQB","createdAt":"2026-12-25T20:33:36.620Z","origin":{"startedBy":"person","action":{"id":"2900f1b76238d","text":"Fix the login redirect","list":"contexts/@laptop.md","contextTag":"@laptop","project":null,"day":"2026-12-25","completeOnSuccess":true}},"workflow":{"name":"merged","description":"Recorded","mutates_checkout":true,"nodes":[{"id":"plan","prompt":"Plan: $ARGUMENTS"},{"id":"edit","depends_on":["plan"],"bash":"echo fixed > login.txt"},{"id":"gate","depends_on":["edit"],"approval":{"message":"Keep it?","on_reject":{"prompt":"Rework"}}}]},"scope":{"vault":"/tmp/tarmac-recording/home/vault"},"cwd":"/tmp/tarmac-recording/home/worktrees/site-69bd4d77b7473c6d/fix-the-login-redirect-238wqb","worktree":{"branch":"tarmac/fix-the-login-redirect-238wqb","checkout":"/tmp/tarmac-recording/site","from":"f4b04e33a80a9d5193996439acd5bea2c735bd71","base":"main"},"project":"site-69bd4d77b7473c6d","arguments":["Fix","the","login","redirect"],"inputs":{},"variables":{"ACTION_TEXT":"Fix the login redirect","ARGUMENTS":"Fix the login redirect","USER_MESSAGE":"Fix the login redirect","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/","BASE_BRANCH":"main"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml"]},"commandReads":[],"permissions":"all","queued":true,"machine":{"id":"8e6a1287-10f8-468d-9e8d-0242e8be9be7","host":"laptop"}}');
INSERT INTO workflow_runs VALUES ('01MAQEHS7RXHMP7V0TQ7ZGXM8B', 'completed', 4, '2026-12-25T20:33:48.567Z', 0, 0, NULL, 'laptop', '{"id":"01MAQEHS7RXHMP7V0TQ7ZGXM8B","createdAt":"2026-12-25T20:33:48.280Z","origin":{"startedBy":"person"},"workflow":{"name":"part","description":"Recorded","mutates_checkout":false,"nodes":[{"id":"work","bash":"echo part"}]},"scope":{"project":"/"},"parent":{"runId":"01MAQEHRTP37PM72HHPTEV26CB","path":"child","lineage":["failed"],"sharesLock":false,"checkout":"/"},"cwd":"/","project":"-e3b0c44298fc1c14-8a5edab282632443","arguments":[],"inputs":{},"variables":{"ARGUMENTS":"","USER_MESSAGE":"","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands","/.archon/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts","/.archon/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml","/.archon/config.yaml"]},"commandReads":[],"permissions":"edit","queued":false,"machine":{"id":"8e6a1287-10f8-468d-9e8d-0242e8be9be7","host":"laptop"}}');
INSERT INTO workflow_runs VALUES ('01MAQEHTEKEY2JZ0V44T2FS0GX', 'interrupted', 5, '2026-12-25T20:33:49.887Z', 0, 0, NULL, 'laptop', '{"id":"01MAQEHTEKEY2JZ0V44T2FS0GX","createdAt":"2026-12-25T20:33:49.523Z","origin":{"startedBy":"person"},"workflow":{"name":"interrupted","description":"Recorded","mutates_checkout":false,"nodes":[{"id":"first","bash":"echo first"},{"id":"last","depends_on":["first"],"bash":"test \"$MENDED\" || { kill $PPID; sleep 60; }; echo $first.output"}]},"scope":{"project":"/"},"cwd":"/","project":"-e3b0c44298fc1c14-8a5edab282632443","arguments":[],"inputs":{},"variables":{"ARGUMENTS":"","USER_MESSAGE":"","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands","/.archon/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts","/.archon/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml","/.archon/config.yaml"]},"commandReads":[],"permissions":"edit","queued":false,"machine":{"id":"8e6a1287-10f8-468d-9e8d-0242e8be9be7","host":"laptop"}}');
INSERT INTO workflow_runs VALUES ('01MAQEHRTP37PM72HHPTEV26CB', 'failed', 19, '2026-12-25T20:33:48.702Z', 0, 0, NULL, 'laptop', '{"id":"01MAQEHRTP37PM72HHPTEV26CB","createdAt":"2026-12-25T20:33:47.862Z","origin":{"startedBy":"person"},"workflow":{"name":"failed","description":"Recorded","mutates_checkout":false,"nodes":[{"id":"block","include":"part"},{"id":"child","depends_on":["block"],"workflow":"part"},{"id":"rounds","loop_group":{"max_iterations":2,"until_bash":"true","nodes":[{"id":"step","bash":"echo round"}]}},{"id":"never","depends_on":["child"],"when":"$child.output == ''other''","bash":"false"},{"id":"check","depends_on":["child","rounds"],"bash":"test \"$MENDED\" && echo $child.output"}]},"blocks":[["part",{"workflow":{"name":"part","description":"Recorded","mutates_checkout":false,"nodes":[{"id":"work","bash":"echo part"}]}}]],"scope":{"project":"/"},"cwd":"/","project":"-e3b0c44298fc1c14-8a5edab282632443","arguments":[],"inputs":{},"variables":{"ARGUMENTS":"","USER_MESSAGE":"","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands","/.archon/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts","/.archon/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml","/.archon/config.yaml"]},"commandReads":[],"permissions":"edit","queued":false,"warnings":["failed: the mutates_checkout of ''part'' is dropped where that is included"],"machine":{"id":"8e6a1287-10f8-468d-9e8d-0242e8be9be7","host":"laptop"}}');
INSERT INTO workflow_runs VALUES ('01MAQEHXQ26A4N8G52WHTNNGFN', 'paused', 6, '2026-12-25T20:33:53.449Z', 1, 0, '/', 'laptop', '{"id":"01MAQEHXQ26A4N8G52WHTNNGFN","createdAt":"2026-12-25T20:33:52.866Z","origin":{"startedBy":"person","action":{"id":"29033dfac9000","text":"Send the newsletter","list":"contexts/@laptop.md","contextTag":"@laptop","project":null,"day":"2026-12-25","completeOnSuccess":true}},"workflow":{"name":"paused","description":"Recorded","mutates_checkout":true,"nodes":[{"id":"draft","bash":"printf ''Grüße\\0 \"🙂\"\\n\\n''"},{"id":"gate","depends_on":["draft"],"approval":{"message":"Send it?","capture_response":true}},{"id":"send","depends_on":["gate"],"bash":"echo sent $gate.output"}]},"scope":{"vault":"/tmp/tarmac-recording/home/vault"},"cwd":"/","project":"-e3b0c44298fc1c14-8a5edab282632443","arguments":["Send","the","newsletter"],"inputs":{},"variables":{"ACTION_TEXT":"Send the newsletter","ARGUMENTS":"Send the newsletter","USER_MESSAGE":"Send the newsletter","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml"]},"commandReads":[],"permissions":"edit","queued":true,"machine":{"id":"8e6a1287-10f8-468d-9e8d-0242e8be9be7","host":"laptop"}}');
ALTER TABLE ONLY node_outputs
    ADD CONSTRAINT node_outputs_pkey PRIMARY KEY (run_id, seq);
ALTER TABLE ONLY workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (run_id, seq);
ALTER TABLE ONLY workflow_format
    ADD CONSTRAINT workflow_format_pkey PRIMARY KEY (version);
ALTER TABLE ONLY workflow_notes
    ADD CONSTRAINT workflow_notes_pkey PRIMARY KEY (run_id, name);
ALTER TABLE ONLY workflow_runs
    ADD CONSTRAINT workflow_runs_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX folder_locks ON workflow_runs USING btree (host, folder) WHERE (status = ANY (ARRAY['running'::text, 'paused'::text]));
CREATE INDEX runs_by_status ON workflow_runs USING btree (status, id);
CREATE INDEX unsettled_runs ON workflow_runs USING btree (id) WHERE (unsettled = 1);
ALTER TABLE ONLY node_outputs
    ADD CONSTRAINT node_outputs_run_id_fkey FOREIGN KEY (run_id) REFERENCES workflow_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY workflow_events
    ADD CONSTRAINT workflow_events_run_id_fkey FOREIGN KEY (run_id) REFERENCES workflow_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY workflow_notes
    ADD CONSTRAINT workflow_notes_run_id_fkey FOREIGN KEY (run_id) REFERENCES workflow_runs(id) ON DELETE CASCADE;
