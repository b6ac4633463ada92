// Undefined names and wrong types are left to tsc.
const RULES = [
  "array-callback-return",
  "eqeqeq",
  "no-async-promise-executor",
  "no-cond-assign",
  "no-constant-binary-expression",
  "no-constant-condition",
  "no-dupe-else-if",
  "no-empty",
  "no-eval",
  "no-fallthrough",
  "no-implied-eval",
  "no-new-func",
  "no-self-compare",
  "no-shadow",
  "no-template-curly-in-string",
  "no-throw-literal",
  "no-unreachable",
  "no-unsafe-finally",
  "no-unused-private-class-members",
  "no-unused-vars",
  "no-useless-escape",
  "no-var",
  "object-shorthand",
  "prefer-const",
];

module.exports = [
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "commonjs" },
    rules: Object.fromEntries(RULES.map((rule) => [rule, "error"])),
  },
  { files: ["**/*.mjs"], languageOptions: { sourceType: "module" } },
];
