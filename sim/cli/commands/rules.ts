import type { Command } from 'commander';
import { addRulesFlags, type CommonFlags, type RulesFlags, withCommonFlags } from '../flags.js';
import { output } from '../output.js';

export function addRules(program: Command): void {
  const command = program
    .command('rules')
    .description("the rules in force, with each value's origin")
    .argument('[game]', '"sim games" lists them, and the first is the default');
  withCommonFlags(addRulesFlags(command), ['sim rules', 'sim rules --set bruteForce.hits=2 --json']).action(rules);
}

async function rules(game: string | undefined, flags: CommonFlags & RulesFlags): Promise<void> {
  const { rulesSheet } = await import('../../analysis/rules-sheet.js');
  const sheet = await rulesSheet({ game, rules: flags.rules, set: flags.set });
  await output(flags, sheet, async () => (await import('../print/rules.js')).printRules(sheet));
}
