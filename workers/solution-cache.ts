import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Plan } from '../sim/plan/plan.js';
import { PACKAGE_ROOT } from '../sim/plan/product.js';

export const CACHE_FOLDER = 'solver-cache';

const hashOf = (parts: readonly unknown[]): string => createHash('sha256').update(JSON.stringify(parts)).digest('hex');

/** The workers' code. It is one file and the chunks that it loads, whose names are hashes of their contents. */
function builtCode(): unknown {
  const dist = join(PACKAGE_ROOT, 'dist');
  return [readFileSync(join(dist, 'worker.cjs'), 'utf8'), readdirSync(join(dist, 'chunks')).sort()];
}

/** Solutions on disk, under a hash of all that they depend on. It is only a cache: whatever goes wrong is a miss. */
export class SolutionCache {
  private readonly folder: string;
  private readonly basis: string;

  constructor(data: string, { game, mode, seats, rules, extras, versions }: Plan) {
    this.folder = join(data, CACHE_FOLDER);
    // Which strategies play is part of what is asked, so that a policy serves against any opponent.
    const { strategies, ...ofTheGame } = versions;
    this.basis = hashOf([builtCode(), ofTheGame, game, mode, seats, rules, extras]);
  }

  read(asked: unknown): unknown {
    const name = hashOf([this.basis, asked]);
    try {
      // Unzipping checks a CRC, which catches damage.
      const entry = deserialize(gunzipSync(readFileSync(join(this.folder, name))));
      return entry.name === name ? entry.result : undefined;
    } catch {
      return undefined;
    }
  }

  write(asked: unknown, result: unknown): void {
    const name = hashOf([this.basis, asked]);
    try {
      mkdirSync(this.folder, { recursive: true });
      // Half a file fails its CRC, so a reader that comes too early just misses.
      writeFileSync(join(this.folder, name), gzipSync(serialize({ name, result }), { level: 1 }));
    } catch {
      // It will be solved again next time.
    }
  }
}
