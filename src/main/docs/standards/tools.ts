import { SEVERITIES, scoreOf } from '../../../shared/docs/severity.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { auditCodebase, checkConsistency, establishStandards } from '../../../shared/operations/docs/standards.ts';
import { deliver, describeDoc } from '../documents/save.ts';
import { capped, sortedSet, warningLines } from '../lists.ts';
import { LARGEST_FILE, quoted, timeStamp } from '../project.ts';
import { fileSetRule, tooLarge } from '../repository/file-set.ts';
import { isForTests, isStyled } from '../repository/kinds.ts';
import { Repository } from '../repository/repository.ts';
import { projectTool, type Visit } from '../tool.ts';
import { standardsDrafts } from './drafts.ts';
import { AUDITS_FOLDER, auditReport, violationLines } from './report.ts';
import { readStandards } from './rule-files.ts';
import { inScope, violationsIn } from './rules.ts';
import { stagedTexts } from './staged.ts';

const isAudited = (file: string) => isStyled(file) && !isForTests(file);

const establish = projectTool(establishStandards, async ({ focus_areas: areas }, visit) => {
  const repository = new Repository(visit.project);
  const documents = await deliver(visit, await standardsDrafts(repository, areas), true);
  const { warnings } = repository;
  const next_step =
    'These files are the rules that audit_codebase and check_consistency apply. To change a rule, edit its line or ' +
    'list; to turn it off, remove it. A block that has been edited is never written over.';
  const text = [next_step, ...warningLines(warnings), ...documents.map((doc) => describeDoc(doc))].join('\n\n');
  return { ...capped({ documents, warnings }), next_step, text };
});

const gradeOf = (score: number) => ['A', 'B', 'C', 'D'].find((_, index) => score >= 90 - 10 * index) ?? 'F';

const audit = projectTool(auditCodebase, async (input, { project, now, exclusively }) => {
  const repository = new Repository(project);
  const standards = inScope(readStandards(repository, input.standards_dir), input.scope);
  const sources = await repository.read('source', repository.paths(isAudited));
  const all = violationsIn(sources, standards);
  const violations = all
    .filter(({ severity }) => input.severity_filter === 'all' || severity === input.severity_filter)
    .map((each) => (input.generate_fixes ? each : { ...each, fix_suggestion: null }));
  const score = scoreOf(all);
  const verdict =
    sources.size > 0
      ? { score, grade: gradeOf(score), passing: score >= 80 }
      : { score: null, grade: null, passing: null };
  const summary =
    sources.size > 0
      ? [
          `Compliance Score: ${score}/100 (${verdict.grade}), ${verdict.passing ? 'passing' : 'failing'}`,
          `Violations Found: ${violations.length}${input.severity_filter === 'all' ? '' : ` (${input.severity_filter} only)`}`,
          `Files Scanned: ${sources.size}`,
          `Rules On: ${standards.size}`,
        ]
      : ['Nothing was audited: the project has no TypeScript, JavaScript or CSS that can be scanned.'];

  const { warnings } = repository;
  const report = auditReport(summary, standards, violations, warnings);
  const report_path = await exclusively(() =>
    project.writeReport(`${AUDITS_FOLDER}/AUDIT-REPORT-${timeStamp(now)}`, report),
  );
  const text = [
    [...summary, `Report: ${report_path}`].join('\n'),
    ...violationLines(violations),
    ...warningLines(warnings),
  ];
  return {
    ...capped({ ...verdict, files_scanned: sources.size, violations, report_path, warnings }),
    text: text.join('\n\n'),
  };
});

/** The files among `given`, and those in the folders among them. */
function namedFiles({ project }: Visit, repository: Repository, given: string[]): string[] {
  const paths = sortedSet(given.map((each) => project.inside(each, 'files')));
  return paths.flatMap((file) => {
    const stats = project.stat(file);
    if (!stats)
      throw new TarmacError('not_found', `File ${quoted(file)} not found`, 'Give paths relative to the project.');
    if (stats.isDirectory()) return repository.paths((each) => file === '.' || each.startsWith(`${file}/`));
    if (stats.size > LARGEST_FILE) repository.warn(file, tooLarge());
    return stats.isFile() && stats.size <= LARGEST_FILE ? [file] : [];
  });
}

const check = projectTool(checkConsistency, async (input, visit) => {
  const repository = new Repository(visit.project);
  const isInFileSet = fileSetRule(visit.project.root);
  const fits = (file: string) => isAudited(file) && isInFileSet(file);
  const named = input.files?.length ? namedFiles(visit, repository, input.files).filter(fits) : undefined;
  const standards = inScope(readStandards(repository, input.standards_dir), input.scope);
  const staged = named ? undefined : await stagedTexts(visit, repository, fits);
  const sources = await repository.read('source', sortedSet(named ?? staged?.keys() ?? []), staged);

  const counts = SEVERITIES.slice(0, SEVERITIES.indexOf(input.severity_threshold) + 1);
  const violations = violationsIn(sources, standards).filter(({ severity }) => counts.includes(severity));
  const passed = violations.length === 0;
  const { warnings } = repository;
  const verdict = `[${passed ? 'PASS' : 'FAIL'}] ${pluralize(violations.length, 'violation')} at ${input.severity_threshold} or above, in ${pluralize(sources.size, 'file')} checked`;
  const text = [verdict, ...violationLines(violations), ...warningLines(warnings)].join('\n\n');
  if (!passed && input.fail_on_violations) throw new TarmacError('check_failed', text);
  return { ...capped({ passed, files_checked: sources.size, violations, warnings }), text };
});

export const tools = [establish, audit, check];
