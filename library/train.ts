import { InputError } from '../sim/base/errors.js';
import { flag, keys, number, optional, text } from '../sim/plugins/checks.js';
import type { Training } from '../sim/training/result.js';
import { train as trainOn } from '../sim/training/train.js';
import { requestFrom, type SimulateOptions, type TrainOptions } from './options.js';
import { withPlayers } from './players.js';

const OWN_OPTIONS = keys({ out: optional(text), effort: optional(number), unaided: optional(flag) });

export async function train({ out, effort, unaided, ...options }: TrainOptions): Promise<Training> {
  OWN_OPTIONS({ out, effort, unaided }, ['train', 'options']);
  if ((options as SimulateOptions).precision !== undefined)
    throw new InputError('train: precision does not apply; give games');
  const request = requestFrom('train', options);
  // With no signal, it is never stopped.
  return withPlayers(options, (pool) => trainOn(request, pool, { out, effort, unaided }) as Promise<Training>);
}
