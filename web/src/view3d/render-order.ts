/** The draw order of the transparent meshes, which are drawn after all opaque ones. */
export const renderOrder = { areas: 1, lines: 2, shadows: 3, balls: 4, ghost: 5, cue: 6 };
