import type { OptionsOf, StudyCommand } from '../command.js';

export const COMPARE_COMMAND = {
  name: 'compare',
  description: 'did my edit help? Plays --games before and after it, on the same dice',
  options: {
    toRules: {
      type: 'rules',
      flag: '--to-rules <file|variant>',
      help: 'the edit: rules to lay over those in force; repeatable',
    },
    toSet: {
      type: 'list',
      flag: '--to-set <key=value>',
      help: 'the edit: one rules value, after all --to-rules; repeatable',
    },
    worth: {
      type: 'list',
      flag: '--worth <option>',
      help: 'also compare what an option is worth: its name, every, or TABLE.*; repeatable',
      most: 300,
    },
  },
  precision: "the 95% interval of every entrant's change",
  examples: [
    'sim compare --to-set bruteForce.hits=2',
    'sim compare --to-set bruteForce.hits=2 --worth aerial',
    'sim compare --rules old.yaml --to-rules new.yaml --precision 0.5%',
    'sim compare --mode cage --entrant Bludgeon --against "Crazy Joe" --to-set cage.hits=40',
  ],
} as const satisfies StudyCommand;

export type CompareOptions = OptionsOf<typeof COMPARE_COMMAND>;
