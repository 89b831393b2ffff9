import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../sim/base/product.js';

export const BROWSER_FILES = join(PACKAGE_ROOT, 'dist', 'browser');

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path fill="#2a6fb8" d="M1 3h14v2H1zM8 6l5 8H3z"/></svg>`;

/** The frame of every page. All three parts are HTML. */
export function page({ title, head, body }: { title: string; head: string; body: string }): string {
  return `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
${head}
</head>
<body>
${body}
</body>
</html>
`;
}
