import { describe, expect, test } from 'vitest';
import { writtenTable } from '../../dashboard/browser/charts/columns.js';
import { linesOf } from '../../dashboard/browser/charts/labels.js';
import { seriesAmong } from '../../dashboard/browser/charts/palette.js';
import { fileName } from '../../dashboard/browser/words.js';
import { csvOf } from '../../sim/files/csv.js';

const written = (records, columns?) => {
  const { head, rows } = writtenTable(records, columns);
  return [head, ...rows].map((cells) => cells.join(' | '));
};

describe("a chart's table", () => {
  test('has headings in words, and an interval in the unit of what it bounds', () => {
    expect(written([{ entrant: 'Ann', score: 0.614799, low: 0.6, high: 0.63, gamesToSettle: 12_000 }])).toEqual([
      'Entrant | Score | 95% interval | Games to settle',
      'Ann | 61.5% | 60.0% to 63.0% | 12,000',
    ]);
    expect(written([{ worth: -0.035, low: -0.055, high: -0.0001 }])[1]).toBe('−3.5 | −5.5 to 0.0');
    expect(written([{ value: 'pin', rate: 0.65, low: 0.64, high: 0.66 }])[1]).toBe('pin | 65.0% | 64.0% to 66.0%');
  });

  test('never takes a mean for a share, even beside one', () => {
    const record = { share: 0.5, mean: 0.264, low: 0.25, high: 0.278, won: 0.5, wonLow: 0.4, wonHigh: 0.6 };
    expect(written([record])[1]).toBe('50.0% | 0.264 | 0.25 to 0.278 | 0.5 | 0.4 to 0.6');
    expect(written([{ before: 0.4, change: 0.1, low: null, high: null }])[1]).toBe('0.4 | 0.1 | –');
  });

  test('tells apart the ends of a narrow interval', () => {
    expect(written([{ score: 0.5001, low: 0.4998, high: 0.5004 }])[1]).toBe('50.01% | 49.98% to 50.04%');
    expect(written([{ mean: 24.3121, low: 24.3101, high: 24.3141 }])[1]).toBe('24.312 | 24.310 to 24.314');
  });

  test('takes units, headings and order from its chart, and cells by their keys', () => {
    const records = [
      { note: 'a', at: 0.12345, value: 24, low: 23, high: 25, secret: 1 },
      { high: 0.3, low: 0.1, value: 0.2, at: 2000 },
    ];
    const columns = {
      note: { last: true },
      at: { heading: 'pin.2.need', unit: 'exact' },
      value: { unit: (row) => ['number', 'share'][row] },
      secret: { hidden: true },
    };
    expect(written(records, columns)).toEqual([
      'pin.2.need | Value | 95% interval | Note',
      '0.12345 | 24 | 23 to 25 | a',
      '2000 | 20.0% | 10.0% to 30.0% | –',
    ]);
  });
});

test('a download is marked as UTF-8, holds numbers in full and text as text, and has a safe name', () => {
  const file = Buffer.from(csvOf([['2× é', '=1+1', -0.614799, null]]));
  expect([...file.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(file.subarray(3).toString()).toBe("2× é,'=1+1,-0.614799,\n");
  expect([fileName('../café: try 2', 'ranking'), fileName('', 'ranking')]).toEqual(['café-try-2-ranking', 'ranking']);
});

test('each of a set has a look of its own, whatever the order of the set', () => {
  const names = Array.from({ length: 49 }, (_, place) => `entrant ${place}`);
  const looks = names.map(seriesAmong(names));
  expect(names.map(seriesAmong([...names.toReversed(), names[3]]))).toEqual(looks);
  const stranger = seriesAmong(names)('nobody');
  expect(new Set([...looks, stranger].map(({ sign, colour }) => sign + colour)).size).toBe(50);
});

test('a label that is too wide takes two lines, and a pair has one for each name', () => {
  const lines = (label, width) => linesOf(label, width, (texts) => Math.max(...texts.map(({ length }) => length)));
  expect(lines('Ann v Bob', 9)).toEqual(['Ann v Bob']);
  expect(lines('Al v The Masked Marvel', 11)).toEqual(['Al', 'v The…arvel']);
  expect(lines('Big Joe (Spd0 Str4)', 14)).toEqual(['Big Joe', '(Spd0 Str4)']);
  expect(lines('one two three four', 10)).toEqual(['one two', 'three four']);
  expect(lines('abcdefghij', 5)).toEqual(['ab…ij']);
});
