import js from "@eslint/js";
import compat from "eslint-plugin-compat";

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    // The oldest browsers that docs/playing.md promises, and the syntax that they know.
    settings: { browsers: ["iOS >= 14", "Chrome >= 86", "Firefox >= 78"], lintAllEsApis: true },
    languageOptions: { sourceType: "script", ecmaVersion: 2020 },
    rules: {
      // The page's files are one script, so they share their names. tsc checks those.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", { property: "innerHTML" }],
    },
  },
];
