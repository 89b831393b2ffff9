export const CATALOGUE_TASKS = {};
