import assemblyScript from "assemblyscript-prettier";

const printer = assemblyScript.printers["as-estree"];

// The plugin puts an extra line before a decorator, so that a second run would change the file again.
/** @type {typeof printer.printComment} */
const printComment = (path, options) => {
  const printed = printer.printComment(path, options);
  return Array.isArray(printed) && String(printed.at(-1)).startsWith("@") ? printed.at(-1) : printed;
};

export default {
  printWidth: 120,
  plugins: [{ ...assemblyScript, printers: { "as-estree": { ...printer, printComment } } }],
};
