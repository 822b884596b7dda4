"""From a master notebook to a template, and from a folder of submissions to marks."""
