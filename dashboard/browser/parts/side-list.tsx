import type { VNode } from 'preact';
import type { RoleEntry } from '../../../sim/analysis/catalogue.js';
import { LinesField, linesOf } from './lines-field.js';

interface SideListProps {
  readonly label: string;
  readonly role: RoleEntry;
  /** Who plays if the list is empty. */
  readonly blank: string;
  readonly value: string;
  onChange(value: string): void;
}

/** Sides as on the command line, one a line. */
export function SideList({ label, role: { stats, budget, roster }, blank, value, onChange }: SideListProps): VNode {
  const example = ['Name', ...stats.map(({ key }) => `${key}=…`)].join(',');
  const points = budget ? ` Stats add up to ${budget.spendAll ? '' : 'at most '}${budget.points}.` : '';
  const hint = `One a line, or none for ${blank}.${points}`;
  return (
    <div class="field">
      <LinesField label={label} example={example} hint={hint} value={value} onChange={onChange} />
      <div class="chips">
        {roster.map(({ name, build }) => (
          <button
            key={name}
            type="button"
            class="chip"
            title={build}
            onClick={() => onChange([...linesOf(value), name].join('\n'))}
          >
            + {name}
          </button>
        ))}
      </div>
    </div>
  );
}
