import type { Command } from 'commander';
import { type CommonFlags, withCommonFlags } from '../flags.js';
import { output } from '../output.js';

export function addGames(program: Command): void {
  const command = program
    .command('games')
    .description('list the games, with their modes, stats, rosters and strategies')
    .argument('[game]', 'only this game');
  withCommonFlags(command, ['sim games', 'sim games --json']).action(games);
}

async function games(game: string | undefined, flags: CommonFlags): Promise<void> {
  const { catalogue } = await import('../../analysis/catalogue.js');
  const entries = await catalogue(game === undefined ? undefined : [game]);
  await output(flags, entries, async () => (await import('../print/games.js')).printGames(entries));
}
