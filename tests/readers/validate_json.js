// Usage: node validate_json.js SCHEMA FILE... Prints schema violations, and fails if there are any.
const fs = require("fs");
const [schemaFile, ...files] = process.argv.slice(2);
const schema = JSON.parse(fs.readFileSync(schemaFile, "utf8"));
const Ajv = require(schema.$schema.includes("2020") ? "ajv/dist/2020" : "ajv");
delete schema.$schema;
const validate = new Ajv({ strict: false }).compile(schema);

for (const file of files) {
  if (validate(JSON.parse(fs.readFileSync(file, "utf8")))) continue;
  console.log(file, validate.errors.slice(0, 5));
  process.exitCode = 1;
}
