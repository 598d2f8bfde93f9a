// Usage: node validate_gltf.js FILE... Prints the Khronos validator's errors, and fails if there are any.
const fs = require("fs");
const files = process.argv.slice(2);
const validator = require("gltf-validator");

(async () => {
  for (const file of files) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
    console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages.filter((message) => message.severity <= 1).slice(0, 5))
      console.log(`  ${issue.pointer}: ${issue.message}`);
    if (issues.numErrors > 0) process.exitCode = 1;
  }
})();
