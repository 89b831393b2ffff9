// Trained players among a game's strategies. They are data, so a plan carries them wherever it goes.
import { LEARNED, learned, learnedName } from '../../strategies/generic.js';
import type { AnyGame, AnyStrategy } from '../api/contract.js';
import type { AnyMode, AnyRole, AnyStrategyDefinition, StrategyContext } from '../api/definition.js';
import { InputError, orNothing, RunError } from '../base/errors.js';
import { tell } from '../base/notes.js';
import { readText } from '../files/text.js';
import { checkedFile, digestOf, type LearnedFile, networkOf, usesHints } from '../learner/file.js';
import { playerOf } from '../learner/player.js';
import { defaultStrategyOf, type LoadedGame, strategiesOf } from '../plugins/loaded-game.js';
import { isOffering } from '../plugins/open.js';
import { readParameters } from './strategy-choice.js';

/** In a campaign, a player has a network for each mode that is played within it. */
type Learned = NonNullable<LoadedGame['learned']>;

export function readLearned(file: string): LearnedFile {
  if (isOffering()) throw new InputError(`${file}: a page cannot name a file`);
  const text = readText(file);
  const value = orNothing(() => JSON.parse(text));
  if (value !== undefined) return checkedFile(file, value);
  if (text.includes('learned strategy"'))
    throw new InputError(`${file} is damaged, as it is not whole JSON; train it again`);
  throw new InputError(`${file}: a strategy must be a TypeScript or JavaScript file, or one that "sim train" wrote`);
}

/** What tells one state of a game's code from another. */
export const codeOf = ({ plugins, version }: LoadedGame): string =>
  digestOf([version, plugins.find(({ kind }) => kind === 'game')?.hash]);

/** Trying a player on other rules is often the point, so this is no refusal. */
export function warnIfStale(name: string, file: LearnedFile, game: LoadedGame, rules: unknown): void {
  const changed = file.code !== codeOf(game) ? `code of ${game.title}` : file.rules !== digestOf(rules) && 'rules';
  if (changed) tell(`${name} was trained on other ${changed}, and has not adapted; "--strategy learned" would`);
}

/** The game with these players among the strategies of every role. */
export function withLearned(game: LoadedGame, added: Learned): LoadedGame {
  for (const [name, files] of Object.entries(added)) for (const file of files) checkedFile(name, file);
  const all = { ...game.learned, ...added };
  const joined = <Role extends AnyRole>(role: Role, mode: string): Role => {
    const usual = defaultStrategyOf(role);
    const playing = (files: readonly LearnedFile[]): AnyStrategyDefinition => definitionOf(files, game, mode, role);
    const byFile = Object.entries(added).flatMap(([name, files]) =>
      isTrainedOnUse(name) ? [] : [[name, playing(files)]],
    );
    const onUse: AnyStrategyDefinition = {
      ...learned,
      create(context) {
        const files = all[learnedName(context.parameters.effort)];
        return files === undefined ? learned.create(context) : playing(files).create(context);
      },
      isLearned: true,
    };
    const own = strategiesOf(role)[LEARNED].isLearned ? { [LEARNED]: onUse } : {};
    return {
      ...role,
      strategies: { ...strategiesOf(role), ...own, ...Object.fromEntries(byFile) },
      defaultStrategy: usual,
    };
  };
  const modes = Object.entries(game.modes).map(([name, mode]): [string, AnyMode] => [
    name,
    { ...joined(mode, name), opponents: mode.opponents && joined(mode.opponents, name) },
  ]);
  return { ...game, modes: Object.fromEntries(modes), learned: all };
}

const isTrainedOnUse = (name: string): boolean => /^learned:[\d.e-]+$/.test(name);

function definitionOf(
  files: readonly LearnedFile[],
  game: LoadedGame,
  mode: string,
  role: AnyRole,
): AnyStrategyDefinition {
  const [first] = files;
  const isInner = first.mode !== mode;
  return {
    description: 'As "sim train" learned it.',
    isLearned: true,
    fault(playable) {
      if (first.game !== game.name) return `it was trained for ${first.game}`;
      if (isInner && playable.titles === undefined) return `it was trained for the mode ${first.mode}`;
      if (!isInner && usesHints(first.inputs) && playable.hints === undefined)
        return 'it needs the "hints" that the game had';
      return undefined;
    },
    seats: isInner ? undefined : first.inputs.seats,
    create: (context) => (isInner ? inCampaign(files, game, role, context) : playerFor(first, context.game.hints)),
  };
}

const playerFor = (file: LearnedFile, hints: AnyGame['hints']): AnyStrategy => playerOf(networkOf(file), hints);

/** The campaign's own decisions are left to its default strategy. */
function inCampaign(
  files: readonly LearnedFile[],
  game: LoadedGame,
  role: AnyRole,
  context: StrategyContext<unknown, unknown, unknown>,
): AnyStrategy {
  const name = defaultStrategyOf(role);
  const definition = strategiesOf(role)[name];
  const created = definition.create({ ...context, parameters: readParameters(name, definition.parameters ?? {}, []) });
  const inner = files.map((file) => {
    if (!Object.hasOwn(game.modes, file.mode))
      throw new RunError(`${game.title} has no mode ${file.mode} to play as learned`);
    const field = { ...context.field, seats: file.inputs.seats };
    const hints = usesHints(file.inputs) ? game.modes[file.mode].create(context.rules, field).hints : undefined;
    return [file.mode, playerFor(file, hints)];
  });
  return {
    choose: (state, options, me) => created.choose(state, options, me),
    within: { ...created.within, ...Object.fromEntries(inner) },
  };
}
