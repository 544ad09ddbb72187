import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/js/**"], languageOptions: { globals: globals.browser } },
  { files: ["static/worker/**"], languageOptions: { globals: globals.serviceworker } },
  { files: ["benches/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  // The tests run in Node, and hand a few functions to the page.
  { files: ["tests/browser/**"], languageOptions: { globals: { ...globals.node, document: "readonly" } } },
];
