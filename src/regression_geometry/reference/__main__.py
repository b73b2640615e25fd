"""`python -m regression_geometry.reference docs/reference.md` brings that page up to date."""

import sys
from pathlib import Path

from regression_geometry.files import write_whole
from regression_geometry.reference.manual import refreshed

page = Path(sys.argv[1])
write_whole(page, refreshed(page.read_text(encoding="utf-8")).encode())
