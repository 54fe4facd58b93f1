declare module "virtual:example/*" {
  /** The path and text of each file in that folder under public/examples. */
  const files: [path: string, text: string][];
  export default files;
}

declare module "virtual:examples" {
  /** By folder. */
  const loaders: Record<string, () => Promise<{ default: [path: string, text: string][] }>>;
  export default loaders;
}
