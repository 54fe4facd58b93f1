declare module "virtual:examples" {
  /** For each folder under public/examples: the path and text of its files. */
  const examples: Record<string, [path: string, text: string][]>;
  export default examples;
}
