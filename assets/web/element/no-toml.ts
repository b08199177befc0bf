// Stands for the TOML library in the worker, which reads no settings, so that the site has that library only once.

export const parse = undefined;
export const stringify = undefined;
