import type { RepositoryFacts } from '../../../../../shared/docs/facts.ts';
import type { Repository } from '../../../repository/repository.ts';

/** What a block is rendered from. */
export interface BlockContext {
  repository: Repository;
  facts: RepositoryFacts;
  /** How many more lines fit, if the document has a maximum length. */
  linesLeft?: number;
}
