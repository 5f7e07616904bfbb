"""The file that tells an LMS what a package holds."""

from collections.abc import Iterable
from urllib.parse import quote

from site_plugins.exports.scorm.launch_page import LAUNCH
from site_plugins.kit.html import tag

MANIFEST = "imsmanifest.xml"


def manifest(name: str, identity: str, files: Iterable[str]) -> str:
    """The XML. It has no `masteryscore`, with which an LMS fails whoever leaves below the mark."""
    title = tag("title", name)
    # Moodle keeps learners' state through a new upload only for an item with the same identifier.
    item = tag("item", title, identifier="item", identifierref="lessons")
    resource = tag(
        "resource",
        [tag("file", href=quote(path)) for path in sorted(files)],
        identifier="lessons",
        type="webcontent",
        href=LAUNCH,
        **{"adlcp:scormtype": "sco"},
    )
    root = tag(
        "manifest",
        tag("metadata", tag("schema", "ADL SCORM"), tag("schemaversion", "1.2")),
        tag(
            "organizations", tag("organization", title, item, identifier="course"), default="course"
        ),
        tag("resources", resource),
        identifier=identity,
        version="1",
        xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2",
        **{"xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2"},
    )
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root.html}\n'
