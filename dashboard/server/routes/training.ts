export const TRAINING = {
  reads: {},
  actions: {},
};
