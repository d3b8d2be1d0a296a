/** A generated document, and whether it was saved. */
export interface GeneratedDoc {
  path: string;
  draft: string;
  status: 'draft' | 'created' | 'updated' | 'unchanged' | 'skipped';
  /** The blocks that were left as a person had edited them. */
  kept: string[];
}
