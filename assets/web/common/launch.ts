// The names under which an element and a link say how a program is started.

export const LAUNCH_ATTRIBUTES = ["program", "machine", "spectrum", "kempston", "rom"];
