"""A local page that shows a lecture as it is being written."""
