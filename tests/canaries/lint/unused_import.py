# A canary: ruff must refuse an import that nothing uses.
import os
