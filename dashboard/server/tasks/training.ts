export const TRAINING_TASKS = {};
