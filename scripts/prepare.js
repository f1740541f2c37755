// Builds `dist` for a git install or `npm pack`. An install started by another script skips it:
// that script either builds next or works from the source.
if (!process.env.TURNWISE_SKIP_PREPARE) await import('./build.js');
