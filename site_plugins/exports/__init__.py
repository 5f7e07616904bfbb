"""Packages a built site: as a folder, as one file, for an LMS or on paper."""
