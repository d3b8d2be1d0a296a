/** A generated document, and what became of it. */
export interface Doc {
  path: string;
  draft: string;
  status: 'draft' | 'created' | 'updated' | 'unchanged' | 'skipped';
  /** The blocks that were left as a person had edited them. */
  kept: string[];
}
