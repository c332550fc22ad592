// Loaded into Playwright's driver. Each time that an `expect` has to wait, the driver describes the whole page for the
// message of a failure that seldom comes. That costs more than the rest of the `expect`, and has no setting.
const { prototype } = require("node:module");

const compile = prototype._compile;
prototype._compile = function (source, ...rest) {
  return compile.call(this, source.replace(/ariaSnapshotForExpectFailure\(\w+, \w+\) \{/, "$& return;"), ...rest);
};
