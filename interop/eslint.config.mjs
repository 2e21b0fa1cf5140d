// Run from the project's root, as `make lint` does.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["gateway/web/assets/**"], languageOptions: { globals: globals.browser } },
  // Browser tests hand functions to the page, so they use both kinds.
  { files: ["interop/**", "contracts/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // The game picks one function out of each file by its name.
  { files: ["games/code/solutions/**"], languageOptions: { sourceType: "script" }, rules: { "no-unused-vars": ["error", { vars: "local" }] } },
];
