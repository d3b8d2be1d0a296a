// Where the docs tools keep their files in a project.
export const FOUNDATION_FOLDER = 'coderef/foundation-docs';
export const STANDARDS_FOLDER = 'coderef/standards';
export const AUDITS_FOLDER = 'coderef/audits';
export const FEATURES_FOLDER = 'coderef/working';
