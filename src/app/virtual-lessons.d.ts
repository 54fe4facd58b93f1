declare module "virtual:lessons" {
  /** The folders under public/lessons, in order. `load` gives the path and text of each file. */
  const lessons: {
    slug: string;
    title: import("../model").Wording;
    summary: import("../model").Wording;
    load(): Promise<{ default: [path: string, text: string][] }>;
  }[];
  export default lessons;
}
