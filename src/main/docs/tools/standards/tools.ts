import { computeScore, SEVERITIES } from '../../../../shared/docs/severity.ts';
import { TarmacError } from '../../../../shared/errors.ts';
import { pluralize } from '../../../../shared/format-text.ts';
import { auditCodebase, checkConsistency, establishStandards } from '../../../../shared/operations/docs/standards.ts';
import { uniqueSorted } from '../../data/sorting.ts';
import { isScriptOrCss, isTestOrFixture } from '../../formats/file-types.ts';
import { AUDITS_FOLDER } from '../../project/folders.ts';
import { formatTimestamp, MAX_FILE_BYTES, shortenForMessage } from '../../project/project-directory.ts';
import { createFileSetFilter, describeTooLarge } from '../../repository/file-set.ts';
import { Repository } from '../../repository/repository.ts';
import { describeDoc, saveDrafts } from '../documents/save.ts';
import { defineProjectTool, type ProjectContext } from '../runtime/define-tool.ts';
import { formatWarnings, truncateLists } from '../runtime/truncate.ts';
import { draftStandards } from './drafts.ts';
import { formatViolations, renderAuditReport } from './report.ts';
import { readStandards } from './rule-files.ts';
import { filterByScope, findViolations } from './rules.ts';
import { readStagedFiles } from './staged.ts';

const isAudited = (file: string) => isScriptOrCss(file) && !isTestOrFixture(file);

export const establishStandardsTool = defineProjectTool(establishStandards, async ({ focus_areas: areas }, context) => {
  const repository = new Repository(context.project);
  const documents = await saveDrafts(context, await draftStandards(repository, areas), true);
  const { warnings } = repository;
  const next_step =
    'These files are the rules that audit_codebase and check_consistency apply. To change a rule, edit its line or ' +
    'list; to turn it off, remove it. A block that has been edited is never written over.';
  const text = [next_step, ...formatWarnings(warnings), ...documents.map((doc) => describeDoc(doc))].join('\n\n');
  return { ...truncateLists({ documents, warnings }), next_step, text };
});

const toGrade = (score: number) => ['A', 'B', 'C', 'D'].find((_, index) => score >= 90 - 10 * index) ?? 'F';

export const auditCodebaseTool = defineProjectTool(auditCodebase, async (input, { project, now, withWriteLock }) => {
  const repository = new Repository(project);
  const standards = filterByScope(readStandards(repository, input.standards_dir), input.scope);
  const sources = await repository.parseInChildren('source', repository.listPaths(isAudited));
  const all = findViolations(sources, standards);
  const violations = all
    .filter(({ severity }) => input.severity_filter === 'all' || severity === input.severity_filter)
    .map((violation) => (input.generate_fixes ? violation : { ...violation, fix_suggestion: null }));
  const score = computeScore(all);
  const verdict =
    sources.size > 0
      ? { score, grade: toGrade(score), passing: score >= 80 }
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
  const report = renderAuditReport(summary, standards, violations, warnings);
  const report_path = await withWriteLock(() =>
    project.writeReport(`${AUDITS_FOLDER}/AUDIT-REPORT-${formatTimestamp(now)}`, report),
  );
  const text = [
    [...summary, `Report: ${report_path}`].join('\n'),
    ...formatViolations(violations),
    ...formatWarnings(warnings),
  ];
  return {
    ...truncateLists({ ...verdict, files_scanned: sources.size, violations, report_path, warnings }),
    text: text.join('\n\n'),
  };
});

/** Replaces each folder in `inputPaths` with the files in it. */
function expandPaths({ project }: ProjectContext, repository: Repository, inputPaths: string[]): string[] {
  const paths = uniqueSorted(inputPaths.map((inputPath) => project.requireInside(inputPath, 'files')));
  return paths.flatMap((file) => {
    const stats = project.stat(file);
    if (!stats)
      throw new TarmacError(
        'not_found',
        `File ${shortenForMessage(file)} not found`,
        'Give paths relative to the project.',
      );
    if (stats.isDirectory())
      return repository.listPaths((candidate) => file === '.' || candidate.startsWith(`${file}/`));
    if (stats.size > MAX_FILE_BYTES) repository.warn(file, describeTooLarge());
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? [file] : [];
  });
}

export const checkConsistencyTool = defineProjectTool(checkConsistency, async (input, context) => {
  const repository = new Repository(context.project);
  const isInFileSet = createFileSetFilter(context.project.root);
  const isChecked = (file: string) => isAudited(file) && isInFileSet(file);
  const named = input.files?.length ? expandPaths(context, repository, input.files).filter(isChecked) : undefined;
  const standards = filterByScope(readStandards(repository, input.standards_dir), input.scope);
  const staged = named ? undefined : await readStagedFiles(context, repository, isChecked);
  const sources = await repository.parseInChildren('source', uniqueSorted(named ?? staged?.keys() ?? []), staged);

  const countedSeverities = SEVERITIES.slice(0, SEVERITIES.indexOf(input.severity_threshold) + 1);
  const violations = findViolations(sources, standards).filter(({ severity }) => countedSeverities.includes(severity));
  const passed = violations.length === 0;
  const { warnings } = repository;
  const verdict = `[${passed ? 'PASS' : 'FAIL'}] ${pluralize(violations.length, 'violation')} at ${input.severity_threshold} or above, in ${pluralize(sources.size, 'file')} checked`;
  const text = [verdict, ...formatViolations(violations), ...formatWarnings(warnings)].join('\n\n');
  if (!passed && input.fail_on_violations) throw new TarmacError('check_failed', text);
  return { ...truncateLists({ passed, files_checked: sources.size, violations, warnings }), text };
});
