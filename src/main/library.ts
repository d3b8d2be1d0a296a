export { TarmacError } from '../shared/errors.ts';
