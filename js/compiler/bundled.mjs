/**
 * Tells the sources that come with the compiler or with assay from those that users wrote or installed.
 * It must be called before the first build, which may add to asc's library.
 * @param {typeof import("assemblyscript/asc")} asc
 * @returns {(path: string, text: string) => boolean}
 */
export function bundledSources(asc) {
  const standard = new Map(Object.entries(asc.libraryFiles).map(([name, text]) => [`~lib/${name}.ts`, text]));
  return (path, text) => path.startsWith("~lib/assay/") || standard.get(path) === text;
}
