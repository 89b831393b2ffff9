import type { AnyStrategy } from '../../engine/contract.js';
import { ForbiddenWrite, illegalChoice } from '../../engine/errors.js';
import { outOfLine } from '../../engine/out-of-line.js';
import { asPlugin, blame } from './blame.js';
import { isChangeable } from './constants.js';
import { guardSource } from './guard-source.js';
import type { Bundle } from './plugin.js';
import { markOf, pulse } from './pulse.js';
import { hasKeys, merged, type Shape, shapeOf } from './shape.js';
import { Snapshot } from './snapshot.js';

type Choose = AnyStrategy['choose'];

/** The first decisions get a full snapshot, and later ones ever more seldom. */
const FULL_CHECKS_AT_FIRST = 100;
const LONGEST_GAP = 100_003;
const MOST_PLAIN_OPTIONS = 12;

function wrote(part: string): never {
  throw new ForbiddenWrite(`the strategy wrote to ${part}, which it may only read`);
}

/**
 * A strategy's `choose` that fails if it picks no option, or leaves the state or the options other than it found them.
 * Copying or proxying the state would cost several times a whole decision. So the guard takes full snapshots only
 * while it learns the state's shape, and then writes itself a function for that shape.
 * Our games keep to their types. So unless `ownGame`, that function takes a text or number to stay one, and overlooks
 * an added key, which a game that never has it will never read.
 */
export function guard(bundle: Bundle, strategy: AnyStrategy, ownGame: boolean): Choose {
  let shape: Shape | undefined;
  let plainOptions = 0;
  let written: readonly [Shape, number] | undefined;
  let quickly: Choose;
  let fullChecks = 0;
  let untilFullCheck = 0;

  const withSnapshots: Choose = (state, options, me) => {
    learn(state, options);
    const [before, offered] = [new Snapshot().add(state), new Snapshot().add(options)];
    return asPlugin(bundle, () => {
      const choice = strategy.choose(state, options, me);
      if (!offered.intact()) wrote('its options');
      if (!before.intact()) wrote('the state');
      if (!options.includes(choice)) throw illegalChoice(me.seat, choice, options);
      return choice;
    });
  };
  const thoroughly = outOfLine(withSnapshots);

  function learn(state: unknown, options: readonly unknown[]): void {
    shape = shape === undefined ? shapeOf(state) : merged(shape, state);
    const plain = options.length <= MOST_PLAIN_OPTIONS && !options.some(isChangeable);
    plainOptions = plain ? Math.max(plainOptions, options.length) : Infinity;
    if (++fullChecks < FULL_CHECKS_AT_FIRST) return;
    untilFullCheck = Math.min((fullChecks - FULL_CHECKS_AT_FIRST) ** 3, LONGEST_GAP) | 0;
    if (written?.[0] === shape && written[1] === plainOptions) return;
    written = [shape, plainOptions];
    const source = guardSource(shape, plainOptions, markOf(bundle), ownGame);
    const scope = { bundle, strategy, thoroughly, pulse, blame, wrote, illegalChoice, isChangeable, hasKeys, Snapshot };
    quickly = new Function(...Object.keys(scope), source)(...Object.values(scope));
  }

  return (state, options, me) => (--untilFullCheck > 0 ? quickly(state, options, me) : thoroughly(state, options, me));
}
