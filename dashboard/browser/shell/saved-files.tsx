import type { SoundRun } from '../api.js';

export const SavedFiles = (_props: { runs: readonly SoundRun[]; run: string; onReload(): void }): null => null;
