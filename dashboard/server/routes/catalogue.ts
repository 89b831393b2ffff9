import { nothing, route } from './route.js';

export const CATALOGUE = {
  reads: {
    catalogue: route(nothing, (_, { registered }) => registered.games),
  },
  actions: {},
};
