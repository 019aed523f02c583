# A match and its place on disk.
uses = [core_formats, core_match]
sources = files('qp-autosave.c', 'qp-document.c')
