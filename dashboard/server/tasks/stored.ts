import { listStudies } from '../../../sim/studies/study.js';

export const STORED_TASKS = { listStudies };
