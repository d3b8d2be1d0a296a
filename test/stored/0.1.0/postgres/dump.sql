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
INSERT INTO node_outputs VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 7, 'plan', '"The plan"');
INSERT INTO node_outputs VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 5, 'block__work', '"part"');
INSERT INTO node_outputs VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 10, 'rounds.step', '"round"');
INSERT INTO node_outputs VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 13, 'rounds', '"round"');
INSERT INTO node_outputs VALUES ('01MAQHXWJ5SKG087KNSPHY1HR8', 3, 'work', '"part"');
INSERT INTO node_outputs VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 15, 'child', '"part"');
INSERT INTO node_outputs VALUES ('01MAQHXXBWRKT3CMH8MHYFC193', 3, 'first', '"first"');
INSERT INTO node_outputs VALUES ('01MAQHXY6HJZ41JEN6B9P35APK', 4, 'stop', '"Not today"');
INSERT INTO node_outputs VALUES ('01MAQHXZF6AP8DFHK4MM0GVR0F', 3, 'draft', '"Grüße\u0000 \"🙂\"\n"');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 1, 'workflow_started', NULL, '2026-12-25T21:32:41.532Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 2, 'setup_started', NULL, '2026-12-25T21:32:41.760Z', '{"command":"true"}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 3, 'folder_ready', NULL, '2026-12-25T21:32:41.861Z', '{"commit":"d9f0fb12620ff57cad9f6b31f1f314c518e52989"}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 4, 'node_started', 'plan', '2026-12-25T21:32:41.876Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 5, 'permission_settled', 'plan', '2026-12-25T21:32:42.229Z', '{"allowed":true,"by":"repository","title":"npm test"}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 6, 'usage_reported', 'plan', '2026-12-25T21:32:42.240Z', '{"tokens":30}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 7, 'node_completed', 'plan', '2026-12-25T21:32:42.290Z', '{"output":"","session":{"agent":"scripted","id":"7b39274d-7127-4588-bf31-9db4851aa071"}}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 8, 'node_started', 'edit', '2026-12-25T21:32:42.290Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 9, 'node_completed', 'edit', '2026-12-25T21:32:42.314Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 10, 'node_started', 'gate', '2026-12-25T21:32:42.314Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 11, 'snapshot_taken', NULL, '2026-12-25T21:32:42.421Z', '{"gate":"gate","tree":"a430272882ee38c2906d3ea627b47b12aa437630"}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 12, 'approval_requested', 'gate', '2026-12-25T21:32:42.613Z', '{"kind":"gate","message":"Keep it?","revisable":true}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 13, 'workflow_paused', NULL, '2026-12-25T21:32:42.617Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 14, 'approval_received', 'gate', '2026-12-25T21:32:44.640Z', '{"decision":"reject","text":""}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 15, 'node_continued', 'gate', '2026-12-25T21:32:44.681Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 16, 'permission_settled', 'gate', '2026-12-25T21:32:45.272Z', '{"allowed":true,"by":"repository","title":"npm test"}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 17, 'usage_reported', 'gate', '2026-12-25T21:32:45.310Z', '{"tokens":30}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 18, 'rework_completed', 'gate', '2026-12-25T21:32:45.350Z', '{"output":"The plan"}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 19, 'snapshot_taken', NULL, '2026-12-25T21:32:45.514Z', '{"gate":"gate","tree":"a430272882ee38c2906d3ea627b47b12aa437630"}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 20, 'approval_requested', 'gate', '2026-12-25T21:32:45.960Z', '{"kind":"gate","message":"Keep it?","revisable":true}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 21, 'workflow_paused', NULL, '2026-12-25T21:32:45.970Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 22, 'approval_received', 'gate', '2026-12-25T21:32:46.905Z', '{"decision":"approve","text":""}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 23, 'node_continued', 'gate', '2026-12-25T21:32:46.932Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 24, 'node_completed', 'gate', '2026-12-25T21:32:46.949Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 25, 'workflow_completed', NULL, '2026-12-25T21:32:46.967Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 26, 'settled', NULL, '2026-12-25T21:32:47.739Z', '{"report":"/tmp/tarmac-recording/home/vault/briefs/runs/2026-12-25-fix-the-login-redirect-zf0nvp.md"}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 27, 'landed', NULL, '2026-12-25T21:32:49.689Z', '{"how":"merged","commit":"20812d272c36fd437b74bd4596cbe7e9b9202070"}');
INSERT INTO workflow_events VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 28, 'settled', NULL, '2026-12-25T21:32:49.752Z', '{"report":"/tmp/tarmac-recording/home/vault/briefs/runs/2026-12-25-fix-the-login-redirect-zf0nvp.md"}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 1, 'workflow_started', NULL, '2026-12-25T21:32:50.497Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 2, 'node_started', 'block__work', '2026-12-25T21:32:50.532Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 3, 'node_started', 'rounds', '2026-12-25T21:32:50.532Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 4, 'loop_iteration_started', 'rounds', '2026-12-25T21:32:50.575Z', '{"iteration":1}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 5, 'node_completed', 'block__work', '2026-12-25T21:32:50.593Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 6, 'node_started', 'child', '2026-12-25T21:32:50.593Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 7, 'node_waiting', 'rounds', '2026-12-25T21:32:50.628Z', '{"on":"body"}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 8, 'node_started', 'rounds.step', '2026-12-25T21:32:50.628Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 9, 'child_started', 'child', '2026-12-25T21:32:50.646Z', '{"index":0,"runId":"01MAQHXWJ5SKG087KNSPHY1HR8","takesTurn":false}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 10, 'node_completed', 'rounds.step', '2026-12-25T21:32:50.669Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 11, 'node_continued', 'rounds', '2026-12-25T21:32:50.669Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 12, 'loop_iteration_completed', 'rounds', '2026-12-25T21:32:50.698Z', '{"iteration":1,"output":"round","met":true}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 13, 'node_completed', 'rounds', '2026-12-25T21:32:50.706Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQHXWJ5SKG087KNSPHY1HR8', 1, 'workflow_started', NULL, '2026-12-25T21:32:50.707Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXWJ5SKG087KNSPHY1HR8', 2, 'node_started', 'work', '2026-12-25T21:32:50.723Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXWJ5SKG087KNSPHY1HR8', 3, 'node_completed', 'work', '2026-12-25T21:32:50.741Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQHXWJ5SKG087KNSPHY1HR8', 4, 'workflow_completed', NULL, '2026-12-25T21:32:50.746Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 14, 'child_ended', 'child', '2026-12-25T21:32:50.788Z', '{"index":0,"status":"completed","usage":{}}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 15, 'node_completed', 'child', '2026-12-25T21:32:50.802Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 16, 'node_skipped', 'never', '2026-12-25T21:32:50.802Z', '{"reason":"its condition is false"}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 17, 'node_started', 'check', '2026-12-25T21:32:50.802Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 18, 'node_failed', 'check', '2026-12-25T21:32:50.835Z', '{"error":"bash ended with exit 1"}');
INSERT INTO workflow_events VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 19, 'workflow_failed', NULL, '2026-12-25T21:32:50.843Z', '{"error":"''check'' failed: bash ended with exit 1"}');
INSERT INTO workflow_events VALUES ('01MAQHXXBWRKT3CMH8MHYFC193', 1, 'workflow_started', NULL, '2026-12-25T21:32:51.559Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXXBWRKT3CMH8MHYFC193', 2, 'node_started', 'first', '2026-12-25T21:32:51.596Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXXBWRKT3CMH8MHYFC193', 3, 'node_completed', 'first', '2026-12-25T21:32:51.639Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQHXXBWRKT3CMH8MHYFC193', 4, 'node_started', 'last', '2026-12-25T21:32:51.639Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXXBWRKT3CMH8MHYFC193', 5, 'workflow_interrupted', NULL, '2026-12-25T21:32:51.687Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXY6HJZ41JEN6B9P35APK', 1, 'workflow_started', NULL, '2026-12-25T21:32:52.408Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXY6HJZ41JEN6B9P35APK', 2, 'node_started', 'stop', '2026-12-25T21:32:52.429Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXY6HJZ41JEN6B9P35APK', 3, 'cancel_requested', NULL, '2026-12-25T21:32:52.455Z', '{"reason":"Not today"}');
INSERT INTO workflow_events VALUES ('01MAQHXY6HJZ41JEN6B9P35APK', 4, 'node_completed', 'stop', '2026-12-25T21:32:52.455Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQHXY6HJZ41JEN6B9P35APK', 5, 'workflow_cancelled', NULL, '2026-12-25T21:32:52.465Z', '{"error":"Not today"}');
INSERT INTO workflow_events VALUES ('01MAQHXZF6AP8DFHK4MM0GVR0F', 1, 'workflow_started', NULL, '2026-12-25T21:32:53.891Z', '{}');
INSERT INTO workflow_events VALUES ('01MAQHXZF6AP8DFHK4MM0GVR0F', 2, 'node_started', 'draft', '2026-12-25T21:32:53.909Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXZF6AP8DFHK4MM0GVR0F', 3, 'node_completed', 'draft', '2026-12-25T21:32:53.949Z', '{"output":""}');
INSERT INTO workflow_events VALUES ('01MAQHXZF6AP8DFHK4MM0GVR0F', 4, 'node_started', 'gate', '2026-12-25T21:32:53.949Z', '{"attempt":1}');
INSERT INTO workflow_events VALUES ('01MAQHXZF6AP8DFHK4MM0GVR0F', 5, 'approval_requested', 'gate', '2026-12-25T21:32:53.991Z', '{"kind":"gate","message":"Send it?","revisable":false}');
INSERT INTO workflow_events VALUES ('01MAQHXZF6AP8DFHK4MM0GVR0F', 6, 'workflow_paused', NULL, '2026-12-25T21:32:54.011Z', '{}');
INSERT INTO workflow_format VALUES (1);
INSERT INTO workflow_format VALUES (2);
INSERT INTO workflow_notes VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 'd144d0f82e915248', '{"artifacts":[],"changes":{"files":[{"path":"login.txt","status":"modified","additions":1,"deletions":1,"patch":"diff --git a/login.txt b/login.txt\nindex 57f89ed..eaaa2f8 100644\n--- a/login.txt\n+++ b/login.txt\n@@ -1 +1 @@\n-broken\n+fixed\n"}],"fileCount":1,"additions":1,"deletions":1},"sinceLastRound":{"files":[],"fileCount":0,"additions":0,"deletions":0}}');
INSERT INTO workflow_notes VALUES ('01MAQHXZF6AP8DFHK4MM0GVR0F', 'd144d0f82e915248', '{"artifacts":[]}');
INSERT INTO workflow_runs VALUES ('01MAQHXK86YVNTKDXDCAZF0NVP', 'completed', 28, '2026-12-25T21:32:46.967Z', 1, 0, '/tmp/tarmac-recording/home/worktrees/site-69bd4d77b7473c6d/fix-the-login-redirect-zf0nvp', 'laptop', '{"id":"01MAQHXK86YVNTKDXDCAZF0NVP","createdAt":"2026-12-25T21:32:41.094Z","origin":{"startedBy":"person","action":{"id":"2900f1b76238d","text":"Fix the login redirect","list":"contexts/@laptop.md","contextTag":"@laptop","project":null,"day":"2026-12-25","completeOnSuccess":true}},"workflow":{"name":"merged","description":"Recorded","mutates_checkout":true,"nodes":[{"id":"plan","prompt":"Plan: $ARGUMENTS"},{"id":"edit","depends_on":["plan"],"bash":"echo fixed > login.txt"},{"id":"gate","depends_on":["edit"],"approval":{"message":"Keep it?","on_reject":{"prompt":"Rework"}}}]},"scope":{"vault":"/tmp/tarmac-recording/home/vault"},"cwd":"/tmp/tarmac-recording/home/worktrees/site-69bd4d77b7473c6d/fix-the-login-redirect-zf0nvp","worktree":{"branch":"tarmac/fix-the-login-redirect-zf0nvp","checkout":"/tmp/tarmac-recording/site","from":"d9f0fb12620ff57cad9f6b31f1f314c518e52989","base":"main"},"project":"site-69bd4d77b7473c6d","arguments":["Fix","the","login","redirect"],"inputs":{},"variables":{"ACTION_TEXT":"Fix the login redirect","ARGUMENTS":"Fix the login redirect","USER_MESSAGE":"Fix the login redirect","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/","BASE_BRANCH":"main"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml"]},"commandReads":[],"permissions":"all","queued":true,"machine":{"id":"9f60f53f-3ca9-412b-8119-e08f7aaa0b9d","host":"laptop"}}');
INSERT INTO workflow_runs VALUES ('01MAQHXWJ5SKG087KNSPHY1HR8', 'completed', 4, '2026-12-25T21:32:50.746Z', 0, 0, NULL, 'laptop', '{"id":"01MAQHXWJ5SKG087KNSPHY1HR8","createdAt":"2026-12-25T21:32:50.629Z","origin":{"startedBy":"person"},"workflow":{"name":"part","description":"Recorded","mutates_checkout":false,"nodes":[{"id":"work","bash":"echo part"}]},"scope":{"project":"/"},"parent":{"runId":"01MAQHXW9KWAV4WVBGW7K3DHX1","path":"child","lineage":["failed"],"sharesLock":false,"checkout":"/"},"cwd":"/","project":"-e3b0c44298fc1c14-8a5edab282632443","arguments":[],"inputs":{},"variables":{"ARGUMENTS":"","USER_MESSAGE":"","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands","/.archon/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts","/.archon/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml","/.archon/config.yaml"]},"commandReads":[],"permissions":"edit","queued":false,"machine":{"id":"9f60f53f-3ca9-412b-8119-e08f7aaa0b9d","host":"laptop"}}');
INSERT INTO workflow_runs VALUES ('01MAQHXW9KWAV4WVBGW7K3DHX1', 'failed', 19, '2026-12-25T21:32:50.843Z', 0, 0, NULL, 'laptop', '{"id":"01MAQHXW9KWAV4WVBGW7K3DHX1","createdAt":"2026-12-25T21:32:50.355Z","origin":{"startedBy":"person"},"workflow":{"name":"failed","description":"Recorded","mutates_checkout":false,"nodes":[{"id":"block","include":"part"},{"id":"child","depends_on":["block"],"workflow":"part"},{"id":"rounds","loop_group":{"max_iterations":2,"until_bash":"true","nodes":[{"id":"step","bash":"echo round"}]}},{"id":"never","depends_on":["child"],"when":"$child.output == ''other''","bash":"false"},{"id":"check","depends_on":["child","rounds"],"bash":"test \"$MENDED\" && echo $child.output"}]},"blocks":[["part",{"workflow":{"name":"part","description":"Recorded","mutates_checkout":false,"nodes":[{"id":"work","bash":"echo part"}]}}]],"scope":{"project":"/"},"cwd":"/","project":"-e3b0c44298fc1c14-8a5edab282632443","arguments":[],"inputs":{},"variables":{"ARGUMENTS":"","USER_MESSAGE":"","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands","/.archon/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts","/.archon/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml","/.archon/config.yaml"]},"commandReads":[],"permissions":"edit","queued":false,"warnings":["failed: the mutates_checkout of ''part'' is dropped where that is included"],"machine":{"id":"9f60f53f-3ca9-412b-8119-e08f7aaa0b9d","host":"laptop"}}');
INSERT INTO workflow_runs VALUES ('01MAQHXXBWRKT3CMH8MHYFC193', 'interrupted', 5, '2026-12-25T21:32:51.687Z', 0, 0, NULL, 'laptop', '{"id":"01MAQHXXBWRKT3CMH8MHYFC193","createdAt":"2026-12-25T21:32:51.452Z","origin":{"startedBy":"person"},"workflow":{"name":"interrupted","description":"Recorded","mutates_checkout":false,"nodes":[{"id":"first","bash":"echo first"},{"id":"last","depends_on":["first"],"bash":"test \"$MENDED\" || { kill $PPID; sleep 60; }; echo $first.output"}]},"scope":{"project":"/"},"cwd":"/","project":"-e3b0c44298fc1c14-8a5edab282632443","arguments":[],"inputs":{},"variables":{"ARGUMENTS":"","USER_MESSAGE":"","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands","/.archon/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts","/.archon/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml","/.archon/config.yaml"]},"commandReads":[],"permissions":"edit","queued":false,"machine":{"id":"9f60f53f-3ca9-412b-8119-e08f7aaa0b9d","host":"laptop"}}');
INSERT INTO workflow_runs VALUES ('01MAQHXY6HJZ41JEN6B9P35APK', 'cancelled', 5, '2026-12-25T21:32:52.465Z', 0, 0, NULL, 'laptop', '{"id":"01MAQHXY6HJZ41JEN6B9P35APK","createdAt":"2026-12-25T21:32:52.305Z","origin":{"startedBy":"person"},"workflow":{"name":"cancelled","description":"Recorded","mutates_checkout":false,"nodes":[{"id":"stop","cancel":"Not today"}]},"scope":{"project":"/"},"cwd":"/","project":"-e3b0c44298fc1c14-8a5edab282632443","arguments":[],"inputs":{},"variables":{"ARGUMENTS":"","USER_MESSAGE":"","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands","/.archon/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts","/.archon/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml","/.archon/config.yaml"]},"commandReads":[],"permissions":"edit","queued":false,"machine":{"id":"9f60f53f-3ca9-412b-8119-e08f7aaa0b9d","host":"laptop"}}');
INSERT INTO workflow_runs VALUES ('01MAQHXZF6AP8DFHK4MM0GVR0F', 'paused', 6, '2026-12-25T21:32:54.011Z', 1, 0, '/', 'laptop', '{"id":"01MAQHXZF6AP8DFHK4MM0GVR0F","createdAt":"2026-12-25T21:32:53.606Z","origin":{"startedBy":"person","action":{"id":"29033dfac9000","text":"Send the newsletter","list":"contexts/@laptop.md","contextTag":"@laptop","project":null,"day":"2026-12-25","completeOnSuccess":true}},"workflow":{"name":"paused","description":"Recorded","mutates_checkout":true,"nodes":[{"id":"draft","bash":"printf ''Grüße\\0 \"🙂\"\\n\\n''"},{"id":"gate","depends_on":["draft"],"approval":{"message":"Send it?","capture_response":true}},{"id":"send","depends_on":["gate"],"bash":"echo sent $gate.output"}]},"scope":{"vault":"/tmp/tarmac-recording/home/vault"},"cwd":"/","project":"-e3b0c44298fc1c14-8a5edab282632443","arguments":["Send","the","newsletter"],"inputs":{},"variables":{"ACTION_TEXT":"Send the newsletter","ARGUMENTS":"Send the newsletter","USER_MESSAGE":"Send the newsletter","CONTEXT":"","EXTERNAL_CONTEXT":"","ISSUE_CONTEXT":"","DOCS_DIR":"docs/"},"places":{"commands":["/tmp/tarmac-recording/.archon/commands","/tmp/tarmac-recording/home/commands"],"scripts":["/tmp/tarmac-recording/.archon/scripts","/tmp/tarmac-recording/home/scripts"],"settings":["/tmp/tarmac-recording/.archon/config.yaml"]},"commandReads":[],"permissions":"edit","queued":true,"machine":{"id":"9f60f53f-3ca9-412b-8119-e08f7aaa0b9d","host":"laptop"}}');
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
