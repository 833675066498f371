import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 400],
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message: "Pasted text must stay text." })),
      ],
    },
  },
  { files: ["**/page/**", "**/site/**", "**/npm/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/unit-tests/**"], languageOptions: { globals: globals.node } },
  // The tests hand some of their functions to the browser.
  { files: ["**/browser-tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
