import js from "@eslint/js";
import compat from "eslint-plugin-compat";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const noMarkup = markup.map((property) => ({ property, message: "Names and chat must stay text." }));
const secureOnly = ["clipboard", "subtle", "randomUUID", "wakeLock", "serviceWorker", "share"];

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022 },
    settings: { lintAllEsApis: true },
    rules: {
      "no-undef": "off", // tsc knows the browser's names
      eqeqeq: ["error", "always", { null: "ignore" }],
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "StaticBlock, Literal[regex.pattern=/\\(\\?<[=!]/]", message: "iOS 15.4 lacks it." },
      ],
      "no-restricted-properties": [
        "error",
        ...noMarkup,
        ...secureOnly.map((property) => ({ property, message: "Plain http does not have it." })),
      ],
    },
  },
  {
    // The site looks for what it needs, and says so if a browser lacks it.
    files: ["assets/site/**"],
    rules: {
      "compat/compat": "off",
      "no-restricted-properties": ["error", ...noMarkup],
    },
  },
  { files: ["assets/web/old.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
