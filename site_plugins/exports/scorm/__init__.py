"""Some or all of the course as a SCORM 1.2 package, which reports a score to an LMS."""

from site_plugins.exports.scorm.launch_page import LAUNCH
from site_plugins.exports.scorm.manifest import MANIFEST
from site_plugins.exports.scorm.package import Options, write

__all__ = ["LAUNCH", "MANIFEST", "Options", "write"]
