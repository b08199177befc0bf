// Reading the gamepads.

/** How far a stick must lean, as a part of its travel. */
const LEAN = 0.5;

/** The buttons' numbers in the Gamepad API's standard layout. */
const BUTTONS = { fire: 0, fire2: 1, fire3: 2, fire4: 3, select: 8, start: 9, up: 12, down: 13, left: 14, right: 15 };

/** The switches that a stick closes when it leans by `x` and `y`, each from -1 to 1. */
export function directions(x: number, y: number, lean: number): string[] {
  const leans = { up: -y, down: y, left: -x, right: x };
  return Object.entries(leans).flatMap(([name, amount]) => (amount > lean ? [name] : []));
}

function switchesOf({ axes, buttons, mapping }: Gamepad): string {
  const isStandard = mapping === "standard";
  const switches = directions(axes[0] ?? 0, axes[1] ?? 0, LEAN);
  for (const [name, number] of Object.entries(BUTTONS)) {
    if (isStandard && buttons[number]?.pressed) switches.push(name);
  }
  // Any button of an unknown stick fires.
  if (!isStandard && buttons.some((button) => button.pressed)) switches.push("fire");
  return switches.join("+");
}

/** What is pressed on each gamepad, such as `up+fire`. */
export function readGamepads(): string[] {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad ? [switchesOf(pad)] : []));
  } catch {
    // A frame may be forbidden gamepads, and a page on plain HTTP may have none.
    return [];
  }
}
