/** Even a look at a storage throws if the user has turned storage off, and so does a write to a full one. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
