"""Views of an algorithm's working on any model, which lessons and the workbench share."""
