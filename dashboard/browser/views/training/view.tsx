import type { ViewProps } from '../../api.js';

export const TrainingView = (_props: ViewProps): null => null;
