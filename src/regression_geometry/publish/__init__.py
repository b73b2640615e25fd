"""Finished files: sound, captions, MP4 and PNG."""
