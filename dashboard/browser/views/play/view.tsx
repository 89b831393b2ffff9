import type { ViewProps } from '../../api.js';

export const PlayView = (_props: ViewProps): null => null;
