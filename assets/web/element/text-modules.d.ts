// scripts/web bundles these files as text.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.glsl" {
  const text: string;
  export default text;
}
