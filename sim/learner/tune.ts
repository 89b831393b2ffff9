export const T: Record<string, number> = JSON.parse(process.env.TUNE ?? '{}');
